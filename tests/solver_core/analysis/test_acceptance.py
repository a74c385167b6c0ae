"""An accepted problem stays quiet until the problem itself changes."""

from dataclasses import replace

import pytest

from solver_core.analysis.inspection import level_problems
from solver_core.counting.solver import LevelSolver
from solver_core.formats.importer import import_files
from solver_core.formats.importer.merging import merge
from solver_core.model import AcceptedProblem, Checkpoint, Mark, MarkRule, Pack, Rect
from solver_core.model.editing import clips, packs
from solver_core.model.editing.resizing import Margins, insert_columns, resize
from solver_core.model.editing.shapes import bounds
from solver_core.runtime.job import Job
from tests.solver_core.analysis.brute_force import HERO, level_of

WREN = replace(HERO, id="wren", name="Wren", air_jumps=1)
PIP = replace(HERO, id="pip", name="Wren 2", jump_height=1)
ROWS = "#........#....", "#........#....", "#a.S.....A..G.", "#####.########", "#####.########"
LEVEL = replace(
    level_of(*ROWS, "#####.###oo###", "##############"),
    marks=(Mark(MarkRule.CLOSED, Rect(6, 1, 2, 2)), Mark(MarkRule.SECRET, Rect(9, 5, 2, 1))),
)


def problems(pack):
    return level_problems(LevelSolver(pack.levels[0], pack.characters), Job())


def loud(pack):
    return [each.text for each in problems(pack) if not each.accepted_in(pack.levels[0])]


def all_accepted(level):
    pack = Pack(levels=(level,), characters=(WREN, PIP))
    accepted = tuple(AcceptedProblem(each.kind, each.text, "Meant") for each in problems(pack))
    return pack.with_level(replace(level, accepted=accepted))


@pytest.fixture(scope="module")
def pack():
    pack = all_accepted(LEVEL)
    kinds = {each.kind for each in pack.levels[0].accepted}
    assert kinds == {"closed", "secret", "skipped_key", "trap", "unreachable"}
    return pack


def test_renaming_brings_nothing_back(pack):
    pack = pack.with_level(replace(pack.levels[0], name="Keep"))
    for name in ("A", "9", "(\\1) 50%", "", "Wren"):
        pack = packs.update_character(pack, replace(WREN, name=name))
        assert loud(pack) == []
    pack = packs.update_character(pack, replace(PIP, name=""))
    assert loud(packs.change_character_id(pack, "pip", "newt")) == []


def test_shifting_brings_nothing_back(pack):
    level = resize(pack.levels[0], Margins(left=3, right=2, bottom=1))
    assert loud(pack.with_level(level)) == []
    assert loud(pack.with_level(insert_columns(level, 7, 20))) == []  # The budget grows too.
    moved = clips.paste(*clips.cut_out(level, bounds(level)), (-2, 0))
    assert loud(pack.with_level(moved)) == []
    assert len(moved.accepted) == len(level.accepted)


def test_a_shift_in_the_source_brings_nothing_back(tmp_path):
    def imported(rows):
        (tmp_path / "keep.txt").write_text("\n".join(rows))
        return import_files([tmp_path / "keep.txt"]).pack.levels[0]

    pack = all_accepted(imported(ROWS))
    shifted = merge(pack.levels[0], imported(["##" + row for row in ROWS])).ours
    assert shifted.accepted != pack.levels[0].accepted
    assert loud(pack.with_level(shifted)) == []


def test_it_comes_back_in_another_place_or_for_another_character(pack):
    level = pack.levels[0].with_tiles({(10, 5): "#", (2, 5): "o", (9, 5): "#"})
    assert loud(pack.with_level(level)) == ["Nobody can reach 1 coin at column 2, row 5."]
    assert any("skip key A" in it for it in loud(packs.duplicate_character(pack, "wren")))


def test_a_figure_may_drift_by_five_points():
    accepted = AcceptedProblem("spike", "A spike: difficulty 61%, next to 4.5%.", "The boss")
    assert accepted.is_said_by("A spike: difficulty 66%, next to <0.1%.")
    assert not accepted.is_said_by("A spike: difficulty 67%, next to 4.5%.")
    assert not accepted.is_said_by("A spike: difficulty 61%, next to 4.5% and 9.0%.")


def test_a_checkpoint_s_problem_comes_back_when_it_moves():
    level = replace(level_of("S..G#...", "########"), ceiling=True)
    pack = all_accepted(replace(level, checkpoints=[Checkpoint((5, 0))]))
    assert loud(pack.with_level(insert_columns(pack.levels[0], 1, 2))) == []
    [text] = loud(pack.with_level(replace(pack.levels[0], checkpoints=[Checkpoint((7, 0))])))
    assert "can't reach checkpoint 1 (column 7, row 0) from the start" in text

    released = AcceptedProblem("stranded", text.replace(" (column 7, row 0)", ""), "Meant")
    assert loud(pack.with_level(replace(pack.levels[0], accepted=(released,)))) == []
