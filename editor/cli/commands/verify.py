"""`leapcount verify`: Z3's check of the engine's figures."""

from itertools import groupby
from typing import Any

import typer

from editor.cli.inputs import LevelsInput, load_levels
from editor.cli.options import (
    CharactersOption,
    JsonFlag,
    LevelsOption,
)
from editor.cli.output import ExitStatus, print_json, print_table, say
from editor.cli.progress import progress
from solver_core.export.selection import Selection
from solver_core.model import digits
from solver_core.sat import verify
from solver_core.sat.checks import SCOPE, TITLES, Check, CheckedFigure, Finding, Verification, tally


def command(
    given: LevelsInput,
    levels: LevelsOption = None,
    characters: CharactersOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Recount with Z3 and in slices, and exit with 1 if either disagrees with the engine."""
    selection = Selection.of(load_levels(given).pack, levels, characters)
    with progress("Verifying") as job:
        level_ids = [level.id for level in selection.levels]
        found = verify(
            selection.pack, level_ids, [each.id for each in selection.characters], job=job
        )
    disagrees = any(each.disagrees for each in found)
    if as_json:
        print_json({"disagrees": disagrees, "scope": SCOPE, "levels": _levels_json(found)})
    else:
        _print_findings(found)
    if disagrees:
        raise typer.Exit(ExitStatus.FAILED)


def _levels_json(found: list[Verification]) -> list[dict[str, Any]]:
    levels = []
    for level_id, group in groupby(found, lambda each: each.level_id):
        of_level = list(group)
        results = {
            each.character_id: {check.figure: _check_json(check) for check in each.checks}
            for each in of_level
        }
        moves = next((each.moves for each in of_level if each.moves), None)
        levels.append({"id": level_id, "moves": moves, "results": results})
    return levels


def _check_json(check: Check) -> dict[str, Any]:
    def number(value: int | None) -> int | str | None:
        return (
            value if value is None or check.figure is CheckedFigure.FEWEST_MOVES else digits(value)
        )

    return {
        "finding": check.finding,
        "budget": check.budget,
        "engine": number(check.engine),
        "z3": number(check.recount),
        "complete": check.complete,
        "method": check.method,
        "modulus": number(check.modulus),
        "text": check.text,
    }


def _print_findings(found: list[Verification]) -> None:
    rows = [
        (
            each.level_id,
            f"{each.moves:,}" if each.moves else "-",
            each.character_id,
            *(check.summary for check in each.checks),
        )
        for each in found
    ]
    headers = ["Level", "Budget", "Character", *TITLES.values()]
    print_table(headers, rows, right={"Budget"})
    say()
    checks = [(each, check) for each in found for check in each.checks]
    for reason in dict.fromkeys(c.text for _, c in checks if c.finding is Finding.NOT_CHECKED):
        say(reason)
    for each, check in checks:
        if check.finding is Finding.DISAGREES:
            say(f"{each.level_id}, {each.character_id}: {check.text}")
    say(tally(found), SCOPE)
