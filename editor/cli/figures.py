"""Output that several commands share."""

from collections.abc import Iterable

from editor.cli.output import print_table
from solver_core.design.proposal import difficulty_text
from solver_core.model import LevelAnalysis, Result


def clear_json(result: Result) -> dict[str, object]:
    """The clear chances, keyed by the slip as Python prints it, and any that are only bounds."""
    clear = {repr(slip): chance for slip, chance in result.clear.items()}
    bounds = [repr(slip) for slip in result.clear if result.clear_is_bound(slip)]
    return {"clear": clear, "clear_is_upper_bound": bounds} if bounds else {"clear": clear}


def print_before_and_after(
    before: LevelAnalysis, after: LevelAnalysis, character_ids: Iterable[str], slip: float
) -> None:
    rows = (
        (id_, difficulty_text(before.results[id_], slip), difficulty_text(after.results[id_], slip))
        for id_ in character_ids
    )
    print_table(["Character", "Before", "After"], rows, right={"Before", "After"})
