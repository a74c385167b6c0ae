import codecs

import pytest

from solver_core.errors import FileError, InvalidValueError
from solver_core.formats.importer import import_files, is_pack_file
from solver_core.model import Enemy
from tests.solver_core.formats.projects import only_level, write


@pytest.fixture
def grid(tmp_path):
    return lambda *rows, name="level.txt": write(tmp_path / name, "\n".join(rows) + "\n")


def test_leapcount_letters_are_tiles_with_a_start(grid):
    level = only_level(grid(".abcABCo+G", "S#%=H!^..."))
    assert level.rows == (".abcABCo+G", ".#%=H!^...")
    assert level.start == (0, 1)


def test_mario_letters(grid):
    level = only_level(grid("M|12X#D?@Q!CULt<>[]Bb*S%o-"), legend="mario")
    assert level.rows == ("...." + "#" * 18 + "%=oG",)


def test_mario_without_marks_says_where_it_put_the_start_and_goal(grid):
    imported = import_files(grid("-----", "-X---", "-----", "-XXXX"))
    [level] = imported.pack.levels
    assert level.start == (1, 2)
    assert level.rows == ("....G", ".#..G", "....G", ".###G")
    assert "the start is [1, 2]" in imported.warnings[1]
    assert "the last column is the goal" in imported.warnings[0]


def test_mario_ends_at_its_exit(grid):
    level = only_level(grid("-M-F-g", "XXXXXX"))
    assert (level.rows, level.start, level.enemies) == (("...G", "###G"), (1, 0), ())


@pytest.mark.parametrize(
    ("rows", "enemy"),
    [
        (["--------g-", "----------", "XXXXXXXXXX"], Enemy((8, 1), (2, 1))),
        (["-Xy------", "XXXXXX--X"], Enemy((2, 0), (5, 0), spiky=True)),
        (["-K-", "---", "---", "---", "---", "XXX"], Enemy((1, 4), (1, 1), speed=4)),
        (["-Y-", "XXX"], Enemy((1, 0), (1, 0), speed=4, spiky=True)),
        (["----", "----", "-TT-", "-TT-", "XXXX"], Enemy((1, 3), (1, 0), speed=1, spiky=True)),
    ],
)
def test_mario_enemies(grid, rows, enemy):
    assert only_level(grid(*rows), legend="mario").enemies == (enemy,)


def test_an_enemy_over_a_pit_is_left_out_and_listed(grid):
    imported = import_files(grid("--E--", "XX|XX"))
    assert imported.pack.levels[0].enemies == ()
    assert any("no floor below" in line for line in imported.warnings)


def test_kid_icarus_runs_up_to_the_top_door(grid):
    imported = import_files(grid("####", "#--D", "#-T#", "-MH-", "D---", "-###"))
    [level] = imported.pack.levels
    assert level.rows == ("####", "#..G", "#.=#", ".=^.", "....", ".###")
    assert level.start == (1, 4)
    for cause in ("wraps around", "moving platforms", "side rooms"):
        assert any(cause in line for line in imported.warnings)


def test_doubt_names_the_legends_that_fit(grid):
    with pytest.raises(FileError, match="fit the legends mario and kid-icarus"):
        import_files(grid("-T-", "###"))


def test_grids_that_come_together_settle_each_other(grid):
    pack = import_files([grid("-T-", "###"), grid("-H-", "###", name="two.txt")]).pack
    assert pack.levels[0].rows[0][1] == "="


def test_a_strange_letter_is_placed(grid):
    path = grid("", "XX--", "X-~-")
    for legend in (None, "mario"):
        with pytest.raises(FileError, match=r"'~' at line 3, column 3"):
            import_files(path, legend=legend)


@pytest.mark.parametrize(
    "legend",
    [
        {"w": "solid", "p": "start", "x": "goal"},
        {"letters": {"w": "#", "p": "S", "x": "G"}},
    ],
)
def test_a_legend_file(grid, tmp_path, legend):
    imported = import_files(grid("p ?x", "wwww"), legend=str(write(tmp_path / "l.json", legend)))
    [level] = imported.pack.levels
    assert (level.rows, level.start) == (("...G", "####"), (0, 0))
    assert imported.warnings == ("level.txt: left out, having no meaning: '?' ×1",)


def test_a_legend_of_the_corpus(grid, tmp_path):
    tags = {"B": ["solid", "breakable"], "-": ["passable", "empty"], "#": ["passable", "ladder"]}
    assert only_level(grid("B-#"), legend=write(tmp_path / "l.json", {"tiles": tags})).rows == (
        "%.H",
    )


def test_bad_legends(grid, tmp_path):
    with pytest.raises(InvalidValueError, match="leapcount, mario, kid-icarus"):
        import_files(grid("#"), legend="luigi")
    with pytest.raises(FileError, match=r"l\.json: the meaning of 'w' is 'wall'"):
        import_files(grid("#"), legend=write(tmp_path / "l.json", {"w": "wall"}))


@pytest.mark.parametrize(
    "data",
    [
        codecs.BOM_UTF8 + b"..o\r\nS..G\r\n####\r\n",
        b"\n \n..o  \t\nS..G \n####\n\n\n",
        b"..o\rS..G\r####",
        "..o\r\nS..G\r\n####\r\n".encode("utf-16"),
    ],
)
def test_grids_as_people_save_them(tmp_path, data):
    (tmp_path / "洞窟.TXT").write_bytes(data)
    level = only_level(tmp_path)
    assert (level.id, level.rows, level.start) == ("洞窟", ("..o.", "...G", "####"), (0, 1))


def test_a_folder_is_one_pack_in_natural_order(grid, tmp_path):
    for name in ("w1/l10.txt", "w1/L2.txt", "w10/a.txt", "w2/b.txt", ".git/c.txt"):
        grid("S.G", name=name)
    write(tmp_path / "readme.txt", "These levels were made for the jam.")
    write(tmp_path / "package.json", {"name": "game"})
    imported = import_files(tmp_path)
    assert [level.id for level in imported.pack.levels] == ["l2", "l10", "b", "a"]
    assert imported.warnings == ("readme.txt: it is not a grid, and is left out",)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n\n", "the file is empty"),
        ("." * 2049, "cells a side is over the limit"),
        (".\n" * 2049, "cells a side is over the limit"),
        ("." * 2000 + "\n." * 200, "cells in a level is over the limit"),
        (("E" * 1001 + "\n" + "#" * 1000 + ".\n") * 2, "over the limit of 2,000"),
    ],
    ids=["empty", "wide", "tall", "area", "enemies"],
)
def test_refusals(tmp_path, text, cause):
    with pytest.raises(FileError, match=rf"big\.txt: .*{cause}"):
        import_files(write(tmp_path / "big.txt", text))


def test_packs_are_told_from_other_files(tmp_path):
    assert is_pack_file(tmp_path / "absent.LEAP")
    assert is_pack_file(write(tmp_path / "a.json", {"format": "leapcount-pack"}))
    assert not is_pack_file(write(tmp_path / "b.json", {"type": "map"}))
    assert not is_pack_file(tmp_path)
    with pytest.raises(FileError, match="a pack already"):
        import_files(tmp_path / "a.json")


@pytest.mark.parametrize(
    "rows",
    [
        ["S o  ", "###  ", "G    ", "###  "],
        ["     ", "     ", " SoG ", " ### ", "     "],
        ["SoG  ", "###  "],
    ],
)
def test_spaces_are_cells_in_a_grid_that_writes_empty_cells_so(grid, rows):
    expected = tuple(row.replace(" ", ".").replace("S", ".") for row in rows)
    assert only_level(grid("", *rows, ""), legend="leapcount").rows == expected


def test_a_title_and_blank_lines_are_left_out_and_noted(grid):
    imported = import_files(grid("The first cave", "", "S.G", "", "###", "by Vin"))
    assert imported.pack.levels[0].rows == ("..G", "###")
    assert [note.text for note in imported.notes] == [
        "line 1 is taken for a caption, and left out",
        "line 6 is taken for a caption, and left out",
        "blank lines inside the grid are left out: 1",
    ]


NUMBERS = {"0": "solid", "2": "start", "13": "goal"}


@pytest.mark.parametrize("delimiter", [",", "\t", ";", ", "])
@pytest.mark.parametrize(
    "lines",
    [
        ["-1,-1,-1,-1", "2,-1,-1,13", "0,0,0,0"],
        ["-1,-1,-1,-1,", "2,-1,-1,13,", "0,0,0,0"],
        [",,,", "2,,,13", "0,0,0,0"],
        ["Level one,,,", "A,B,C,D", "-1,-1,-1,-1", '"2",-1,-1,1.3E+01', "0,0,0,0", ",,,"],
        ["-1,-1,-1,-1", "2,-1,-1,13", "0,-2147483648,1073741824,0"],
    ],
    ids=["tiled", "trailing", "blanks", "spreadsheet", "flipped"],
)
def test_csv(grid, lines, delimiter):
    path = grid(*(line.replace(",", delimiter) for line in lines), name="level.csv")
    level = only_level(path, legend=NUMBERS)
    assert (level.rows, level.start) == (("....", "...G", "####"), (0, 1))


def test_csv_of_letters_needs_no_legend_and_one_of_numbers_does(grid):
    assert only_level(grid("S;;G", "#;=;#")).rows == ("..G", "#=#")
    with pytest.raises(FileError, match="a grid of numbers needs a legend file"):
        import_files(grid("-1,2", "1,1"))


def test_a_letter_of_the_legend_is_no_delimiter(grid):
    assert only_level(grid("w,w", "w,w"), legend={"w": "solid", ",": "coin"}).rows == ("#o#",) * 2


def test_a_row_with_one_bad_value_is_not_taken_for_a_caption(grid):
    imported = import_files(grid("#REF!,-1,-1", "2,-1,13", "0,0,0"), legend=NUMBERS)
    assert imported.pack.levels[0].rows == ("...", "..G", "###")
    assert imported.notes[0].text == "left out, having no meaning: '#REF!' ×1"
