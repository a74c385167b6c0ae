"""Judges levels without the generator's own code."""

from solver_core.analysis.character_analysis import CharacterAnalysis
from solver_core.analysis.traps import find_traps
from solver_core.counting import analyze_level
from solver_core.counting.solver import LevelSolver
from solver_core.runtime.job import Job


def shared_cells(a, b):
    """The strictest reading: any two tiles match, and the sparser level is the whole."""
    cells = [
        {(x, y) for y, row in enumerate(level.rows[:-2]) for x, c in enumerate(row) if c != "."}
        for level in (a, b)
    ]
    return len(cells[0] & cells[1]) / min(map(len, cells))


def difficulties(level, characters, slip=0.25):
    return analyze_level(level, characters, [slip], counts=False).difficulties(slip)


def assert_valid(level, characters):
    for character in characters:
        analysis = CharacterAnalysis(LevelSolver(level, characters), character.id, Job())
        assert analysis.can_win, (character.id, level.rows)
        assert find_traps(analysis, Job()) == [], (character.id, level.rows)
