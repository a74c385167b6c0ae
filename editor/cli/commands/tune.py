"""`leapcount tune`: changes one level's difficulty with few changes."""

from typing import Annotated

import typer

from editor.cli.figures import print_before_and_after
from editor.cli.inputs import load_current_pack
from editor.cli.options import (
    AsSavedFlag,
    ForceFlag,
    JsonFlag,
    PackArgument,
    PackOutput,
    SlipOption,
    ToleranceOption,
    parse_fraction,
    slip_or_regular,
)
from editor.cli.output import ExitStatus, print_json, say
from editor.cli.pack_writer import PackWriter
from editor.cli.progress import progress
from solver_core.design.proposal import budget_note
from solver_core.design.target import TOLERANCE
from solver_core.design.tune.goals import TuningMode, to_difficulty
from solver_core.errors import InvalidValueError
from solver_core.formats.overwrite import OverwriteGuard
from solver_core.model import LevelAnalysis
from solver_core.phrasing import plural


def command(
    file: PackArgument,
    level: Annotated[str, typer.Option(metavar="ID", help="The level to tune.")],
    output: PackOutput,
    target: Annotated[
        float | None,
        typer.Option(metavar="D", parser=parse_fraction, help="Its difficulty, from 0 to 1."),
    ] = None,
    aim: Annotated[
        TuningMode | None,
        typer.Option(case_sensitive=False, help="In place of a target, as in the Design menu."),
    ] = None,
    seed: Annotated[int, typer.Option(metavar="S", help="Another seed gives other changes.")] = 0,
    slip: SlipOption = None,
    tolerance: ToleranceOption = TOLERANCE,
    as_saved: AsSavedFlag = False,
    force: ForceFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Move one level to a difficulty with few changes. Exits with 1 if the target was missed."""
    if (target is None) == (aim is None):
        raise InvalidValueError("give either --target or --aim")
    loaded = load_current_pack(file, as_saved)
    pack, original = loaded.pack, loaded.level_to_edit(level)
    goal = aim or to_difficulty(pack, level, target or 0, tolerance)
    slip = slip_or_regular(slip, pack)
    writer = PackWriter(output, OverwriteGuard(pack=loaded.saved, force=force))

    from solver_core.counting import analyze_level
    from solver_core.design.tune.offers import tune_level

    with progress("Tuning") as job:
        offer, met = tune_level(pack, level, goal, slip=slip, seed=seed, job=job)
        best = offer.proposals[0] if offer.proposals else None
        if best:
            before, after = best.before, best.after
        else:
            before = after = analyze_level(original, pack.characters, [slip], counts=False)
    writer.write(loaded.saved.with_level(best.level if best else original))
    changes = best.sentences if best else ()
    if as_json:
        summary = {"level": level, "target": target, "slip": slip, "met": met, "changes": changes}
        words = {"aim": aim, "note": offer.note, "limits": offer.limits}
        figures = {"before": _figures(before, slip), "after": _figures(after, slip)}
        print_json({**summary, **words, **figures})
    else:
        if best:
            say(f"{plural(len(changes), 'change')}:", *(f"  {it}" for it in best.explained), "")
        print_before_and_after(before, after, after.meant_for, slip)
        effect = f"{best.note} {budget_note(best)}".strip() if best else ""
        say("", *filter(None, (effect, offer.note, offer.limits)), f"Wrote {output}.")
    if not met:
        raise typer.Exit(ExitStatus.FAILED)


def _figures(analysis: LevelAnalysis, slip: float) -> dict[str, object]:
    return {
        "moves": analysis.moves,
        "difficulty": analysis.difficulty(slip),
        "difficulties": {id_: analysis.results[id_].difficulty(slip) for id_ in analysis.meant_for},
    }
