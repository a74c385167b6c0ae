"""Output that several commands share."""

from collections.abc import Iterable

from editor.cli.output import print_table
from solver_core.design.proposal import difficulty_text
from solver_core.model import LegResult, LevelAnalysis, Result
from solver_core.model.results import SMALLEST_CHANCE


def clear_json(result: Result | LegResult) -> dict[str, object]:
    """The clear chances, keyed by the slip as Python prints it, and any that are only bounds."""
    least = SMALLEST_CHANCE if result.fewest_moves else 0.0
    clear = {repr(slip): max(chance, least) for slip, chance in result.clear.items()}
    bounds = [slip for slip, chance in clear.items() if chance == SMALLEST_CHANCE]
    return {"clear": clear, "clear_is_upper_bound": bounds} if bounds else {"clear": clear}


def print_before_and_after(
    before: LevelAnalysis, after: LevelAnalysis, character_ids: Iterable[str], slip: float
) -> None:
    rows = (
        (id_, difficulty_text(before.results[id_], slip), difficulty_text(after.results[id_], slip))
        for id_ in character_ids
    )
    print_table(["Character", "Before", "After"], rows, right={"Before", "After"})
