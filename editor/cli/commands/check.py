"""`leapcount check`: fails when a level cannot be won. It is meant for a game's CI."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated, Any

import typer

from editor.cli.inputs import LevelsInput, LoadedPack, load_levels
from editor.cli.options import (
    JsonFlag,
    LevelsOption,
    SlipOption,
    slip_or_regular,
)
from editor.cli.output import ExitStatus, print_json, print_table, say, warn
from editor.cli.progress import progress
from editor.cli.source_problems import omissions, other_versions, unread_sources
from solver_core.analysis.pack_inspection import pack_problems
from solver_core.analysis.problems import (
    FIGURE_KINDS,
    MARK_KINDS,
    STATUS_KINDS,
    Problem,
    ProblemKind,
    can_have,
)
from solver_core.fitting import mismatch_note
from solver_core.phrasing import plural
from solver_core.runtime.disk_cache import DiskCache
from solver_core.runtime.folders import cache_folder
from solver_core.runtime.job import Job

_ALWAYS = STATUS_KINDS | MARK_KINDS
_WARNINGS = {ProblemKind.MARGINAL, ProblemKind.ROOM, ProblemKind.SKIPPED_KEY}
"""Reported even when they are not asked to fail the check."""


def _flag(name: str, problem: str) -> Any:
    return typer.Option(name, help=f"Also fail on {problem}.")


def command(
    given: LevelsInput,
    levels: LevelsOption = None,
    marginal: Annotated[
        bool, _flag("--no-marginal", "a win by less than a quarter of a tile")
    ] = False,
    traps: Annotated[bool, _flag("--no-traps", "a place with no way left to win")] = False,
    checkpoints: Annotated[
        bool, _flag("--no-stray-checkpoints", "a checkpoint off the route, or with the wrong keys")
    ] = False,
    portals: Annotated[
        bool, _flag("--no-blocked-portals", "a portal whose exit has no room for a character")
    ] = False,
    rooms: Annotated[
        bool, _flag("--no-cut-off-rooms", "a world's room that cannot be entered, or left")
    ] = False,
    keys: Annotated[bool, _flag("--no-skipped-keys", "a key that some win does without")] = False,
    unreachable: Annotated[
        bool, _flag("--no-unreachable", "a coin, key or goal that nobody can reach")
    ] = False,
    gaps: Annotated[
        bool, _flag("--no-gaps", "characters further apart than the pack's gap limit")
    ] = False,
    spikes: Annotated[bool, _flag("--no-spikes", "a spike in the difficulty curve")] = False,
    off_target: Annotated[
        bool, _flag("--no-off-target", "a level outside the band of the target curve")
    ] = False,
    strict: Annotated[bool, _flag("--strict", "every one of these but skipped keys")] = False,
    slip: SlipOption = None,
    fresh: Annotated[
        bool, typer.Option("--fresh", help="Also check again the levels that have not changed.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Exit with 1 unless each character can win every level meant for it, and all marks hold."""
    loaded = load_levels(given)
    if levels:
        loaded = loaded.narrowed(levels)
    pack = loaded.pack

    flags = {
        ProblemKind.STRANDED: traps or checkpoints,
        ProblemKind.MARGINAL: marginal,
        ProblemKind.ROOM: rooms,
        ProblemKind.TRAP: traps,
        ProblemKind.SKIPPED_KEY: keys,
        ProblemKind.CHECKPOINT: checkpoints,
        ProblemKind.PORTAL: portals,
        ProblemKind.UNREACHABLE: unreachable,
        ProblemKind.GAP: gaps,
        ProblemKind.SPIKE: spikes,
        ProblemKind.OFF_TARGET: off_target,
    }
    # Packs that passed --strict before skipped keys were looked for must go on passing.
    implied = flags.keys() - {ProblemKind.SKIPPED_KEY} if strict else set()
    kinds = [kind for kind in ProblemKind if kind in _ALWAYS | implied or flags[kind]]
    if off_target and pack.target is None:
        raise typer.BadParameter("the pack has no target curve", param_hint="--no-off-target")
    if pack.target is None and strict:
        kinds.remove(ProblemKind.OFF_TARGET)
    kinds = [kind for kind in kinds if any(can_have(level, kind) for level in pack.all_levels)]
    if ProblemKind.MARGINAL in kinds and not any(it.physics for it in pack.characters):
        kinds.remove(ProblemKind.MARGINAL)
    with progress("Checking") as job:
        sought = {*kinds, *_WARNINGS}
        reasons = _find_problems(loaded, slip_or_regular(slip, pack), sought, fresh, job)
    found = [problem for problem, reason in reasons.items() if not reason]
    accepted = [
        _json(problem) | {"reason": reason} for problem, reason in reasons.items() if reason
    ]
    # A world's cut-off rooms help to explain its failure, but a secret room alone is none.
    failed = {
        (it.level_id, kind)
        for it in found
        if it.kind in kinds
        for kind in (it.kind, ProblemKind.ROOM)
    }
    problems = unread_sources(loaded)
    problems += (_json(it) for it in found if (it.level_id, it.kind) in failed)
    warnings = [*filter(None, map(mismatch_note, pack.characters))]
    warnings += (
        f"{it.level_id}: {it.text}" for it in found if (it.level_id, it.kind) not in failed
    )
    omitted = omissions(pack)
    for warning in warnings if loaded.has_shown_notes else omitted + warnings:
        warn(warning)
    if as_json:
        verdict = {"ok": not problems, "checked": kinds, "problems": problems}
        print_json(verdict | {"warnings": omitted + warnings, "accepted": accepted})
    else:
        _print(problems, len(accepted), len(pack.all_levels), kinds)
        if omitted:
            say("The import left out things that could change this; see the warnings.")
    if problems:
        raise typer.Exit(ExitStatus.FAILED)


def _find_problems(
    loaded: LoadedPack, slip: float, kinds: set[ProblemKind], fresh: bool, job: Job
) -> dict[Problem, str]:
    """Each with the reason why it was accepted, if it was."""
    job.report(None, "starting the engine")
    disk = None if fresh else DiskCache(cache_folder() / "checks")
    problems_in = partial(pack_problems, slip=slip, job=job, stop_if_too_large=True, disk=disk)

    def reason(problem: Problem) -> str:
        accepted = problem.accepted_in(loaded.pack.level(problem.level_id))
        return accepted.reason if accepted else ""

    problems = problems_in(loaded.pack, kinds=kinds)
    reasons = {problem: reason(problem) for problem in problems}
    for words, pack in other_versions(loaded).items():
        for problem in problems_in(pack, kinds=kinds - FIGURE_KINDS):
            if problem not in problems:
                reasons[replace(problem, text=f"{words}: {problem.text}")] = reason(problem)
    return reasons


def _json(problem: Problem) -> dict[str, Any]:
    return {
        "kind": problem.kind,
        "level": problem.level_id,
        "characters": problem.characters,
        "place": problem.place and problem.place._asdict(),
        "text": problem.text,
        **({"route": problem.route} if problem.route else {}),
    }


def _print(
    problems: Sequence[dict[str, Any]],
    accepted: int,
    level_count: int,
    kinds: Sequence[ProblemKind],
) -> None:
    if problems:
        rows = [(problem["level"] or "-", problem["kind"], problem["text"]) for problem in problems]
        print_table(["Level", "Problem", "Detail"], rows)
        say()
    found = plural(len(problems), "problem") if problems else "No problems"
    besides = f", besides {accepted:,} accepted" if accepted else ""
    say(f"{found} in {plural(level_count, 'level')}{besides}. Checked for: {', '.join(kinds)}.")
