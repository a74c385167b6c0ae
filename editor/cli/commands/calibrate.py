"""`leapcount calibrate`: fits a skill to recorded attempts."""

from pathlib import Path
from typing import Annotated

import typer

from editor.cli.inputs import load_current_pack
from editor.cli.options import (
    AsSavedFlag,
    ForceFlag,
    JsonFlag,
    PackArgument,
    TileOption,
    output_option,
)
from editor.cli.output import print_json, print_table, say, warn
from editor.cli.pack_writer import PackWriter
from editor.cli.progress import progress
from solver_core.calibration.result import RATE_COLUMNS, SKILL_NAME, Calibration, with_skill
from solver_core.formats.attempts import read_attempts
from solver_core.formats.overwrite import OverwriteGuard


def command(
    file: PackArgument,
    plays: Annotated[
        Path,
        typer.Argument(
            metavar="PLAYS.csv",
            help="A row for each attempt: level, character, won and, if known, x and y of a death.",
        ),
    ],
    output: Annotated[
        Path | None,
        output_option("PACK", "Write the pack with the new skill."),
    ] = None,
    name: Annotated[
        str, typer.Option("--name", metavar="NAME", help="The skill to add, or to replace.")
    ] = SKILL_NAME,
    tile: TileOption = 1,
    as_saved: AsSavedFlag = False,
    force: ForceFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Fit a skill to recorded attempts, and say how well it predicts them."""
    loaded = load_current_pack(file, as_saved)
    guard = OverwriteGuard({plays: "this file has the attempts"}, loaded.saved, force)
    writer = PackWriter(output, guard) if output else None
    with progress("Calibrating") as job:
        recording = read_attempts(plays, loaded.pack, job, tile)

        from solver_core.calibration.calibrate import calibrate

        found = calibrate(loaded.pack, recording, job)
    for warning in found.warnings:
        warn(warning)
    if writer:
        writer.write(with_skill(loaded.saved, name, found.fit.slip))
    if as_json:
        print_json(_document(found) | {"pack": output and str(output), "skill": output and name})
        return
    print_table(RATE_COLUMNS, (rate.cells for rate in found.rates), right=RATE_COLUMNS[2:])
    say("", found.headline, *found.findings)
    say(f"Wrote {output}, with the skill “{name}”." if output else "-o PACK adds it as a skill.")


def _document(found: Calibration) -> dict[str, object]:
    test = found.hold_out
    return {
        "slip": found.fit.slip,
        "interval": [found.fit.low, found.fit.high],
        "attempts": found.attempts,
        "dispersion": found.fit.dispersion,
        "hold_out": test and {**test._asdict(), "beats_constant": test.beats_constant},
        "levels": [
            {
                "level": rate.level.id,
                "character": rate.character.id,
                "attempts": rate.attempts,
                "wins": rate.wins,
                "seen": rate.seen,
                "seen_interval": rate.interval,
                "predicted": rate.predicted,
                "left_out": rate.left_out or None,
            }
            for rate in found.rates
        ],
        "deaths": [
            {"level": level, "character": character, "at": cell, "count": count}
            for (level, character), cells in sorted(found.deaths.items())
            for cell, count in sorted(cells.items())
        ],
        "warnings": found.warnings,
    }
