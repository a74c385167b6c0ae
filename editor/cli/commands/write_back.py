"""`leapcount write-back`: the edits of linked levels, into their Tiled and LDtk files."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from editor.cli.inputs import load_saved_pack
from editor.cli.options import JsonFlag, LevelsOption, PackArgument
from editor.cli.output import ExitStatus, print_json, say
from editor.cli.pack_writer import PackWriter
from editor.cli.progress import progress
from solver_core.errors import InvalidValueError
from solver_core.formats.disk import require_writable
from solver_core.formats.overwrite import OverwriteGuard
from solver_core.phrasing import plural
from solver_core.write_back.edits import ListedEdit
from solver_core.write_back.plan import WriteBackPlan, diff_lines, plan_write_back


def command(
    file: PackArgument,
    levels: LevelsOption = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show the changes, and write nothing.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Write the edits of linked levels into their sources. Exit with 1 if some cannot be."""
    pack = load_saved_pack(file)
    for level in map(pack.level, levels or ()):
        if level.source is None:
            raise InvalidValueError(f"level {level.id!r} is not linked to a file")
    if not any(level.source for level in pack.levels):
        raise InvalidValueError(f"{file}: none of its levels is linked to a file")
    with progress("Writing back") as job:
        plan = plan_write_back(pack, levels or None, job)
    backups: list[Path] = []
    if plan.files and not dry_run:
        require_writable(file)
        writer = PackWriter(file, OverwriteGuard(pack=pack))
        backups = plan.write()
        writer.write(plan.applied_to(pack))  # It records what the sources now give.
    if as_json:
        print_json(_plan_json(plan, backups, dry_run))
    else:
        _print_plan(plan, backups, dry_run)
    if any(it.unwritten for it in plan.levels):
        raise typer.Exit(ExitStatus.FAILED)


def _print_plan(plan: WriteBackPlan, backups: Sequence[Path], dry_run: bool) -> None:
    for level in plan.levels:
        say(f"{level.before.id}:", *(f"  {it.text}" for it in level.written))
        say(
            *(f"  Not written: {it.text}: {it.reason}" for it in level.unwritten),
            *(f"  Note: {it}" for it in level.notes),
            "",
        )
    for number, patch in enumerate(plan.files):
        if dry_run:
            say(f"Would change {patch.path}:", *(it.expandtabs(1) for it in diff_lines(patch)), "")
        else:
            say(f"Wrote {patch.path}. The old file is kept as {backups[number].name}.")
    if not plan.levels:
        say("The sources have every edit already.")
    elif dry_run or not plan.files:
        say("Nothing was written.")
    if left := sum(len(it.unwritten) for it in plan.levels):
        say(f"The pack keeps {plural(left, 'edit')} that the game cannot be given.")


def _plan_json(plan: WriteBackPlan, backups: Sequence[Path], dry_run: bool) -> dict[str, Any]:
    def edit(it: ListedEdit) -> dict[str, Any]:
        return {"text": it.text, "cells": it.cells} | ({"reason": it.reason} if it.reason else {})

    levels = [
        {
            "id": it.before.id,
            "written": [*map(edit, it.written)],
            "unwritten": [*map(edit, it.unwritten)],
            "notes": it.notes,
        }
        for it in plan.levels
    ]
    files = [
        {
            "path": str(patch.path),
            "backup": str(backups[number]) if backups else None,
            "diff": list(diff_lines(patch)),
        }
        for number, patch in enumerate(plan.files)
    ]
    return {"dry_run": dry_run, "levels": levels, "files": files}
