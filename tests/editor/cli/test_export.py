import shutil

import pytest

from solver_core.formats.pack import load_pack, save_pack
from solver_core.model import Level, Pack
from solver_core.runtime.folders import resource

CORRIDOR, TOUR = resource("samples", "corridor.leap"), resource("samples", "tour.leap")


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_tiled_maps_come_back_as_the_same_levels(leapcount):
    leapcount("export", TOUR, "--to", "tiled", "-o", "maps", "--level", "castle")
    assert leapcount("import", "maps/castle.tmx", "-o", "back.leap").status == 0
    back, castle = load_pack("back.leap").levels[0], load_pack(TOUR).level("castle")
    assert (back.rows, back.start, back.enemies) == (castle.rows, castle.start, castle.enemies)


@pytest.mark.parametrize(("flags", "models"), [([], 10), (["--all-plays"], 16)])
def test_the_dimacs_formula_has_a_model_for_each_play(leapcount, tmp_path, flags, models):
    pyganak = pytest.importorskip("pyganak")
    outcome = leapcount("export", CORRIDOR, "--to", "DIMACS", "-o", "f", "--json", *flags)
    assert outcome.json["files"] == ["f"]
    counter = pyganak.Counter()
    for line in (tmp_path / "f").read_text().splitlines():
        if line[0] not in "cp":
            counter.add_clause([int(word) for word in line.split()[:-1]])
    assert counter.count() == models


def test_several_formulas_go_to_a_folder(leapcount, tmp_path):
    save_pack(Pack(levels=(Level("a/b", (".G", "##"), start=(0, 0), moves=2),)), "a.leap")
    words = "export", "a.leap", "--to", "smtlib", "-o", "out"
    assert leapcount(*words, "--character", "tank", "--character", "agile").status == 0
    files = sorted((tmp_path / "out").iterdir())
    assert [file.name for file in files] == ["a-b.agile.smt2", "a-b.tank.smt2"]
    assert all(file.read_text().endswith("(check-sat)\n") for file in files)


def test_warnings_go_to_standard_error(leapcount):
    outcome = leapcount("export", CORRIDOR, "--to", "text", "-o", "a.txt", "--json")
    assert outcome.json["files"] == ["a.txt"]
    assert outcome.err == "warning: a text grid cannot hold the budget (1 level)\n"


def test_csv_follows_the_flags(leapcount, tmp_path):
    flags = "--level", "castle", "--character", "agile", "--slip", "0.5", "--quick"
    leapcount("export", TOUR, "--to", "csv", "-o", "a.csv", *flags)
    _, row = (tmp_path / "a.csv").read_text(encoding="utf-8").splitlines()
    assert row.startswith("16,castle,The Castle,agile,Agile,yes,slip 0.5,0.5,ok,,")
    assert row.endswith(",,,,")


def test_the_input_is_never_overwritten(leapcount, tmp_path):
    shutil.copy(CORRIDOR, "pack.json")
    refusal = leapcount("export", "pack.json", "--to", "csv", "-o", "./pack.json").refusal
    assert "the file being exported" in refusal
    assert (tmp_path / "pack.json").read_bytes() == CORRIDOR.read_bytes()


def test_an_unknown_format_lists_the_known_ones(leapcount):
    assert "'smtlib'" in leapcount("export", CORRIDOR, "--to", "pdf", "-o", "a").refusal
