"""`leapcount analyze`: each character's counts and difficulty."""

from collections.abc import Iterator, Sequence
from typing import Any

from editor.cli.figures import clear_json
from editor.cli.inputs import LevelsInput, load_levels
from editor.cli.options import (
    CharactersOption,
    JsonFlag,
    LevelsOption,
    QuickFlag,
    SlipsOption,
)
from editor.cli.output import print_json, print_table, say
from editor.cli.progress import progress
from solver_core import phrasing
from solver_core.export.selection import Selection
from solver_core.model import LevelAnalysis, Pack, Result, Skill, Status, digits

_NONE = "-"


def command(
    given: LevelsInput,
    levels: LevelsOption = None,
    characters: CharactersOption = None,
    slips: SlipsOption = None,
    quick: QuickFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Count each character's winning paths, and rate their difficulty."""
    selection = Selection.of(load_levels(given).pack, levels, characters, slips)
    with progress("Analysing") as job:
        analyses = selection.analyze(counts=not quick, job=job)
    if as_json:
        print_json({"levels": [_level_json(selection.pack, analysis) for analysis in analyses]})
    else:
        _print_figures(selection, analyses, counts=not quick)


def _level_json(pack: Pack, analysis: LevelAnalysis) -> dict[str, Any]:
    return {
        "id": analysis.level_id,
        "name": pack.level(analysis.level_id).label,
        "moves": analysis.moves,
        "meant_for": analysis.meant_for,
        "results": {id_: _result_json(result) for id_, result in analysis.results.items()},
    }


def _result_json(result: Result) -> dict[str, Any]:
    return {
        "status": result.status,
        "cause": result.cause,
        "detail": result.detail or None,
        "winning": None if result.winning is None else digits(result.winning),
        "total": None if result.total is None else digits(result.total),
        "fewest_moves": result.fewest_moves,
        **clear_json(result),
    } | _legs_json(result)


def _legs_json(result: Result) -> dict[str, Any]:
    if result.failed_leg is not None:
        return {"failed_leg": result.failed_leg}
    legs = [
        {"moves": leg.moves, "fewest_moves": leg.fewest_moves, **clear_json(leg)}
        for leg in result.legs
    ]
    return {"legs": legs} if legs else {}


def _print_figures(selection: Selection, analyses: Sequence[LevelAnalysis], counts: bool) -> None:
    figures = ["Shortest win", *(["Paths"] if counts else []), *(s.name for s in selection.skills)]
    rows: list[tuple[str, ...]] = []
    for analysis in analyses:
        for id_, result in analysis.results.items():
            marker = "" if id_ in analysis.meant_for else "*"
            who = (analysis.level_id, f"{analysis.moves:,}", id_ + marker, phrasing.verdict(result))
            rows.append((*who, *_figures(result, selection.skills, counts)))
            rows += _leg_rows(result, selection.skills, counts)
    print_table(
        ["Level", "Budget", "Character", "Status", *figures], rows, right={"Budget", *figures}
    )
    say("", "Budget and shortest win are in ticks. Percentages are difficulty: plays that fail.")
    if any(id_ not in analysis.meant_for for analysis in analyses for id_ in analysis.results):
        say("* The level is not meant for this character.")
    for analysis in analyses:
        for id_, result in analysis.results.items():
            if result.detail:
                say(f"{analysis.level_id}, {id_}: {result.detail}")
            if (leg := result.failed_leg) is not None:
                say(f"{analysis.level_id}, {id_}: leg {leg + 1} has no win; checkpoints ignored.")
            if names := [it.name for it in selection.skills if result.clear_is_bound(it.slip)]:
                bound = f"the clear chance is under 10⁻³⁰⁸ for {phrasing.listed(names)}"
                say(f"{analysis.level_id}, {id_}: {bound}.")


def _leg_rows(result: Result, skills: Sequence[Skill], counts: bool) -> Iterator[tuple[str, ...]]:
    """The hardest is judged over all the skills shown."""
    hardest = min(result.legs, key=lambda leg: sum(leg.clear.values()), default=None)
    for number, leg in enumerate(result.legs, 1):
        who = "", f"{leg.moves:,}", f"  leg {number}", "hardest" if leg is hardest else ""
        difficulties = (phrasing.beatable_difficulty(1 - leg.clear[it.slip]) for it in skills)
        yield *who, f"{leg.fewest_moves:,}", *[""] * counts, *difficulties


def _figures(result: Result, skills: Sequence[Skill], counts: bool) -> Iterator[str]:
    beatable = result.status is Status.OK
    yield f"{result.fewest_moves:,}" if beatable else _NONE
    if counts:
        known = beatable and result.log_winning is not None
        yield phrasing.magnitude(result.log_winning or 0) if known else _NONE
    for skill in skills:
        yield phrasing.difficulty(result, skill.slip) if beatable else _NONE
