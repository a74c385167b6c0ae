from pathlib import Path

from solver_core.formats.pack import load_pack
from solver_core.model import RUNNER, TANK, Character, Enemy, Level, Lift, Pack

DRAWN = Level(
    "drawn",
    (
        "........................................",
        "........................................",
        "........................................",
        "........................................",
        "........................................",
        "........................................",
        "...............^^.....................G.",
        "#######...##############..##############",
        "#######...##############..##############",
    ),
    name="Drawn",
    start=(1, 6),
    enemies=(Enemy((33, 6), (29, 6), 4, spiky=True),),
)
PACK = Pack(characters=(TANK, RUNNER), levels=(DRAWN,))
WORLD = load_pack(Path(__file__).with_name("designer-world.leap"))
KEEP = WORLD.level("level-4")
HERO = Character("hero", jump_height=1, jump_distance=3, speed=4)
FERRY = Level(
    "ferry",
    ("." * 16, "." * 15 + "G", "###..........###"),
    start=(0, 1),
    lifts=[Lift((3, 2), (11, 2), 2, width=2)],
)
HOPS = Level("hops", ("." * 16, "." * 15 + "G", "####..####..####"), start=(0, 1))
