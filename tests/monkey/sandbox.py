"""The scratch folder that the monkey is confined to, and the files in it."""

from solver_core.formats.pack import save_pack
from solver_core.formats.tiled.writer import export_tiled
from solver_core.model import Enemy, Level, Pack

NAMES = (
    "<b>bold</b> & <img src='x'>",
    "&File && %1 %s {0} [*]",
    "城の入口 🏰",
    "مرحلة ‮ثانية",
    "Ünïcödé e\u0301 ǅ ß",
    '=SUM(A1), "quoted"; \\',
    "../up/CON:*?",
    "W" * 300,
    " ",
    "regular",
    "-1",
    "0.5",
)

_AIR = ("." * 16,) * 4
HOP = Level(
    "hop",
    (*_AIR, ".....o........G.", "######..####^###"),
    start=(1, 4),
    enemies=(Enemy((9, 4), (11, 4)),),
)
WALL = Level("wall", ("....#....",) * 6 + ("....#..G.", "#" * 9), start=(1, 6), ceiling=True)
WELL = Level(
    "well",
    ("a.......AG", *("####.#####",) * 7, "#" * 10),
    name=NAMES[0] + NAMES[2],
    start=(1, 0),
)
DRAFT = Level("draft", ("......",) * 3 + ("##==##",))
SPECK = Level("speck", (".",), name=NAMES[3], start=(0, 0))
PACK = Pack(name=NAMES[1], levels=(HOP, WALL, WELL, DRAFT, SPECK))


class Sandbox:
    def __init__(self, folder):
        self.folder = folder
        self.pack = folder / "start.leap"
        self.grid = folder / "grids" / "grid.txt"
        self.saved = folder / "saved ö.leap"
        self.exports = folder / "exports"
        for each in (self.grid.parent, self.exports, folder / "tiled"):
            each.mkdir(parents=True, exist_ok=True)
        self.restore()
        export_tiled(Pack(levels=(HOP,)), folder / "tiled")
        (folder / "broken.leap").write_text('{"levels": [')

    def restore(self):
        save_pack(PACK, self.pack)
        self.grid.write_text("........\n.S..E.G.\n####.###\n")

    def files(self):
        return sorted(path for path in self.folder.rglob("*") if path.is_file())
