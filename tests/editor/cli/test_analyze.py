import pytest

from solver_core.formats.pack import save_pack
from solver_core.model import Character, Checkpoint, Level, Pack, Skill
from solver_core.runtime.folders import resource

CORRIDOR = resource("samples", "corridor.leap")
WALKER = Character("walker", jump_height=0)


@pytest.fixture
def pack_file(tmp_path):
    def write(*levels, **settings):
        save_pack(Pack(levels=levels, **{"characters": (WALKER,)} | settings), tmp_path / "a.leap")
        return tmp_path / "a.leap"

    return write


def test_the_corridor(leapcount):
    [level] = leapcount("analyze", CORRIDOR, "--slip", "0.25", "--json").json["levels"]
    assert (level["id"], level["moves"]) == ("corridor", 5)
    assert level["results"]["tank"] == {
        "status": "ok",
        "cause": None,
        "detail": None,
        "winning": "10",
        "total": "16",
        "fewest_moves": 2,
        "clear": {"0.25": pytest.approx(0.9989013671875)},
    }


def test_the_table(leapcount):
    header, _, row, *_ = leapcount("analyze", CORRIDOR, "--slip", "1").out.splitlines()
    assert " ".join(header.split()) == "Level Budget Character Status Shortest win Paths slip 1.0"
    assert row.split() == ["corridor", "5", "tank", "beatable", "2", "10", "19%"]


def test_slips_are_keyed_as_python_prints_them(leapcount, pack_file):
    path = pack_file(Level("a", (".G", "##"), start=(0, 0)), skills=(Skill("cat", 1),))

    def keys(*flags):
        return list(
            leapcount("analyze", path, "--json", *flags).json["levels"][0]["results"]["walker"][
                "clear"
            ]
        )

    assert keys() == ["1.0"]
    assert keys("--slip=-0", "--slip=.50", "--slip=0.5", "--slip=1e-7") == ["0.0", "0.5", "1e-07"]


def test_quick_leaves_out_only_the_counts(leapcount):
    result = leapcount("analyze", CORRIDOR, "--quick", "--json").json["levels"][0]["results"][
        "tank"
    ]
    assert (result["winning"], result["total"], result["fewest_moves"]) == (None, None, 2)
    assert list(result["clear"]) == ["0.1", "0.25", "0.4"]


def test_one_character_has_the_budget_and_figures_that_it_has_among_all(leapcount):
    words = "analyze", resource("samples", "tour.leap"), "--level", "castle", "--quick", "--json"
    [whole] = leapcount(*words).json["levels"]
    [part] = leapcount(*words, "--character", "agile").json["levels"]
    assert part == whole | {"results": {"agile": whole["results"]["agile"]}}


def test_levels_that_cannot_be_won_have_every_key(leapcount, pack_file):
    path = pack_file(Level("wall", (".#G", "###"), start=(0, 0), moves=3), Level("draft", ("..",)))
    levels = leapcount("analyze", path, "--json", "--slip=0.25").json["levels"]
    wall, draft = (level["results"]["walker"] for level in levels)
    nothing = {"winning": "0", "fewest_moves": None, "clear": {"0.25": 0}}
    assert wall == nothing | {
        "status": "unbeatable",
        "cause": "terrain",
        "total": "1",
        "detail": None,
    }
    assert "start" in draft.pop("detail")
    assert draft == nothing | {"status": "incomplete", "cause": None, "total": "0"}
    assert "draft, walker: " in leapcount("analyze", path).out


def test_a_count_of_more_than_4300_digits_is_printed(leapcount, pack_file):
    path = pack_file(Level("long", ("........G", "#########"), start=(0, 0), moves=10_000))
    result = leapcount("analyze", path, "--json", "--slip=0").json["levels"][0]["results"]["walker"]
    assert result["winning"].isdigit()
    assert len(result["winning"]) > 4_300


def test_names_cannot_drive_the_terminal(leapcount, pack_file):
    path = pack_file(Level("[red]\x1b[2J\n水", (".G", "##"), start=(0, 0)))
    header, _, row, *_ = leapcount("analyze", path).out.splitlines()
    assert row.startswith(r"[red]\x1b[2J\n水  ")
    assert len(row) + 1 == len(header)


def test_a_text_grid_is_analysed_with_the_starter_characters(leapcount, tmp_path):
    (tmp_path / "Grid.TXT").write_bytes("S..G\r\n####\r\n".encode("utf-16"))
    [level] = leapcount("analyze", tmp_path / "Grid.TXT", "--json", "--quick").json["levels"]
    assert list(level["results"]) == ["tank", "runner", "agile"]
    assert level["results"]["tank"]["fewest_moves"] == 3


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--level", "x"], "there is no level 'x'; the pack has 'corridor'"),
        (["--character", "x"], "there is no character 'x'; the pack has 'tank'"),
        *((["--slip", slip], "is not a number from 0 to 1") for slip in ("nan", "1.1", "-1", "x")),
    ],
)
def test_bad_flags(leapcount, flags, cause):
    assert cause in leapcount("analyze", CORRIDOR, *flags).refusal


def test_a_grid_of_unknown_letters_points_to_import(leapcount, tmp_path):
    (tmp_path / "grid.txt").write_text("~~z\n&&&\n")
    assert leapcount("analyze", tmp_path / "grid.txt").refusal.endswith("import --legend`")


def test_a_bad_pack_is_one_line(leapcount, tmp_path):
    path = tmp_path / "bad.leap"
    path.write_bytes(CORRIDOR.read_bytes().replace(b"..G.", b"..?."))
    refusal = leapcount("analyze", path, "--json").refusal
    assert refusal == f"{path}: level 'corridor': row 1, column 2: '?' is not a tile"


def test_a_chance_too_small_for_a_float_is_a_bound_and_never_zero(leapcount, pack_file):
    """A player who moves at random has to go right on each of 1,199 ticks."""
    path = pack_file(Level("a", ("." * 1199 + "G", "#" * 1200), start=(0, 0), moves=1199))
    flags = "--quick", "--slip", "1", "--slip", "0"
    result = leapcount("analyze", path, *flags, "--json").json["levels"][0]["results"]["walker"]
    assert result["clear"] == {"1.0": 1e-308, "0.0": 1}
    assert result["clear_is_upper_bound"] == ["1.0"]
    assert "under 10⁻³⁰⁸ for slip 1.0." in leapcount("analyze", path, *flags).out
    for kind, text in (("csv", ",<1e-308,1.0,>1e+308,"), ("html", "over 10³⁰⁸")):
        leapcount("export", path, *flags, "--to", kind, "-o", path.with_name(kind))
        assert text in path.with_name(kind).read_text(encoding="utf-8")


def test_legs(leapcount, pack_file):
    level = Level("a", ("....^G", "######"), start=(0, 0), checkpoints=[Checkpoint((2, 0))])
    path = pack_file(level, characters=(Character("hopper", jump_height=1, jump_distance=4),))
    [found] = leapcount("analyze", path, "--slip", "0.25", "--json").json["levels"]
    result = found["results"]["hopper"]
    assert [leg["moves"] for leg in result["legs"]] == [40, 40]
    attempts = 1 + sum(1 / leg["clear"]["0.25"] - 1 for leg in result["legs"])
    assert result["clear"] == {"0.25": pytest.approx(1 / attempts)}
    assert leapcount("analyze", path).out.splitlines()[4].split()[:4] == [
        "40",
        "leg",
        "2",
        "hardest",
    ]
