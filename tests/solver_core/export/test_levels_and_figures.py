import csv
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver_core.errors import LeapcountError
from solver_core.export.export import Export, ExportFormat
from solver_core.export.selection import Selection
from solver_core.formats.file_names import file_stems
from solver_core.formats.importer import import_files
from solver_core.formats.pack import load_pack
from solver_core.model import Checkpoint, Enemy, Level, Pack, Rect, Source
from solver_core.model.intent import Mark, MarkRule
from solver_core.runtime.folders import resource
from solver_core.runtime.job import Cancelled, Job

CORRIDOR = load_pack(resource("samples", "corridor.leap"))
TOUR = load_pack(resource("samples", "tour.leap"))


def export(pack, kind, path, *narrowing):
    return Export(Selection.of(pack, *narrowing), kind, path).run(Job())


def csv_rows(pack, tmp_path):
    export(pack, ExportFormat.CSV, tmp_path / "figures.csv")
    with (tmp_path / "figures.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_file_names_are_safe_and_distinct():
    assert file_stems(["../a", "A", "a", "CON", "", "x:y/z.", "洞窟", "कुआँ"]) == {
        "../a": "a-3",
        "A": "A",
        "a": "a-2",
        "CON": "CON_",
        "": "level",
        "x:y/z.": "x-y-z",
        "洞窟": "洞窟",
        "कुआँ": "कुआँ",
    }


@given(st.lists(st.text() | st.text("aA-2./") | st.text("水", min_size=90), unique=True))
def test_any_ids_get_legal_names(ids):
    stems = file_stems(ids).values()
    assert len({stem.casefold() for stem in stems}) == len(ids)
    for stem in stems:
        assert 0 < len(stem.encode()) < 126
        assert not set(stem) & set('/\\:*?"<>|. \0\n')


def test_text_grids_import_as_the_same_levels(tmp_path):
    exported = export(TOUR, ExportFormat.TEXT, tmp_path / "new/grids")
    for level, file in zip(TOUR.levels, exported.files, strict=True):
        [again] = import_files([file]).pack.levels
        assert (file.name, again.rows, again.start) == (f"{level.id}.txt", level.rows, level.start)
    assert "a text grid cannot hold the ceiling (7 levels)" in exported.warnings


def test_a_text_export_names_each_mechanic_that_it_loses(tmp_path):
    warnings = " ".join(export(TOUR, ExportFormat.TEXT, tmp_path).warnings)
    for lost in ("lifts", "portals", "checkpoints", "the heights of springs"):
        assert f"cannot hold {lost} (" in warnings


@pytest.mark.parametrize("kind", [ExportFormat.TILED, ExportFormat.TEXT])
def test_an_export_says_that_it_loses_marks(tmp_path, kind):
    marked = replace(CORRIDOR.levels[0], marks=(Mark(next(iter(MarkRule)), Rect(0, 0, 1, 1)),))
    warnings = export(CORRIDOR.with_level(marked), kind, tmp_path).warnings
    assert any(it.endswith("cannot hold marks (1 level)") for it in warnings)


def test_a_hand_written_grid_is_backed_up_and_an_exported_one_is_not(tmp_path):
    (tmp_path / "corridor.txt").write_text("S...G\n#####\n")
    [note, *_] = export(CORRIDOR, ExportFormat.TEXT, tmp_path).warnings
    assert "corridor.txt.1.bak" in note
    changed = CORRIDOR.with_level(CORRIDOR.levels[0].with_tiles({(0, 0): "o"}))
    export(changed, ExportFormat.TEXT, tmp_path)
    assert [it.read_text() for it in tmp_path.glob("*.bak")] == ["S...G\n#####\n"]


def test_csv_lists_mechanics_and_legs(tmp_path):
    level = Level("a", ("........", ".......G", "#####.#~"), start=(0, 1))
    pack = Pack(levels=(replace(level, checkpoints=(Checkpoint((2, 1)),)),))
    row = csv_rows(pack, tmp_path)[1]
    assert (row["mechanics"], row["legs"], row["hardest_leg"]) == ("1 checkpoint, water", "2", "2")
    first, second = map(float, row["leg_clear"].split("|"))
    assert float(row["attempts"]) == pytest.approx(1 / first + 1 / second - 1)


def test_marks_never_hide_a_tile(tmp_path):
    enemies = tuple(Enemy((x, 0), (x, 0), spiky=x == 3) for x in (1, 2, 3))
    pack = Pack(levels=(Level("a", ("Ho..G",), start=(0, 0), enemies=enemies),))
    exported = export(pack, ExportFormat.TEXT, tmp_path / "a.TXT")
    assert (tmp_path / "a.TXT").read_bytes() == b"HoEYG\n"
    assert len(exported.warnings) == 3


def test_csv_has_a_row_for_each_level_character_and_skill(tmp_path):
    rows = csv_rows(CORRIDOR, tmp_path)
    assert [row["skill"] for row in rows] == ["expert", "regular", "novice"]
    regular = rows[1]
    assert (regular["winning"], regular["total"], regular["moves"]) == ("10", "16", "5")
    assert float(regular["difficulty"]) == pytest.approx(1 - 0.9989013671875)
    assert len(csv_rows(replace(TOUR, levels=TOUR.levels[:2]), tmp_path)) == 2 * 3 * 3


@pytest.mark.parametrize(
    ("name", "marked"),
    [
        *((name, True) for name in ("=1+1", "+a", "-a", "@a", "\t=a", " =a", "'a", "＝1")),
        *((name, True) for name in ("1-1", "007", "1e3", "TRUE", "March 2", "dec-25")),
        *((name, False) for name in ("World 1-1", "Marsh", 'a,"b"\nc', "洞窟")),
    ],
)
def test_names_stay_text_in_a_spreadsheet(name, marked, tmp_path):
    pack = CORRIDOR.with_level(replace(CORRIDOR.levels[0], name=name))
    assert csv_rows(pack, tmp_path)[0]["level_name"] == "'" * marked + name


def test_long_counts_keep_every_digit(tmp_path):
    forward = replace(CORRIDOR.levels[0], rows=("." * 31, "." * 30 + "G", "#" * 31), moves=60)
    row = csv_rows(CORRIDOR.with_level(forward), tmp_path)[0]
    assert row["winning"] == "'118264581564861424"  # C(60, 30)


def test_figures_that_do_not_exist_are_blank(tmp_path):
    row = csv_rows(CORRIDOR.with_level(replace(CORRIDOR.levels[0], moves=1)), tmp_path)[0]
    assert (row["status"], row["cause"], row["winning"]) == ("unbeatable", "moves", "0")
    assert {row[key] for key in ("fewest_moves", "attempts", "log10_winning", "path_bits")} == {""}


@pytest.mark.parametrize(
    ("kind", "name", "cause"),
    [
        (ExportFormat.TEXT, "all.txt", "makes 16 files; give a folder, or choose one with --level"),
        (ExportFormat.DIMACS, "all.cnf", "makes 48 files"),
        (ExportFormat.TILED, "all.tmx", "give a folder"),
        (ExportFormat.CSV, "other.LEAP", "a pack's name"),
        (ExportFormat.HTML, ".", "this is a folder"),
        (ExportFormat.TEXT, ".", "a level was imported from this file"),
    ],
)
def test_a_bad_destination_is_refused_before_anything_is_written(kind, name, cause, tmp_path):
    linked = replace(TOUR.level("castle"), source=Source(str(tmp_path / "castle.txt")))
    with pytest.raises(LeapcountError, match=cause):
        export(TOUR.with_level(linked), kind, tmp_path / name)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("kind", ExportFormat)
def test_a_cancelled_export_writes_nothing(kind, tmp_path):
    job = Job()
    job.cancel()
    with pytest.raises(Cancelled):
        Export(Selection.of(CORRIDOR), kind, tmp_path / "out").run(job)
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]
