"""`leapcount export`: levels, figures, a report or the counting formula."""

from pathlib import Path
from typing import Annotated

import typer

from editor.cli.inputs import LevelsInput, load_levels
from editor.cli.options import (
    CharactersOption,
    ForceFlag,
    JsonFlag,
    LevelsOption,
    QuickFlag,
    SlipsOption,
    output_option,
)
from editor.cli.output import print_json, print_table, warn
from editor.cli.progress import progress
from solver_core.export.export import Export, ExportFormat
from solver_core.export.selection import Selection
from solver_core.formats.tiled.own_tileset import DEFAULT_TILE_SIZE


def command(
    given: LevelsInput,
    to: Annotated[ExportFormat, typer.Option("--to", case_sensitive=False, help="What to write.")],
    output: Annotated[
        Path,
        output_option("PATH", "A file, or a folder for one file per level."),
    ],
    levels: LevelsOption = None,
    characters: CharactersOption = None,
    slips: SlipsOption = None,
    quick: QuickFlag = False,
    all_plays: Annotated[
        bool, typer.Option("--all-plays", help="A formula of every play, not only the wins.")
    ] = False,
    variants: Annotated[
        bool, typer.Option("--variants", help="Include the levels' variants.")
    ] = False,
    tile_size: Annotated[
        int | None,
        typer.Option(
            metavar="PIXELS", help=f"The tile size of Tiled maps. By default {DEFAULT_TILE_SIZE}."
        ),
    ] = None,
    force: ForceFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Write levels, figures, a report, or the counting formula."""
    if tile_size is not None and to is not ExportFormat.TILED:
        raise typer.BadParameter("only --to tiled has a tile size", param_hint="--tile-size")
    selection = Selection.of(load_levels(given).pack, levels, characters, slips)
    inputs = given.inputs(given.files, "this is the file being exported")
    export = Export(
        selection.with_variants() if variants else selection,
        to,
        output,
        counts=not quick,
        wins_only=not all_plays,
        tile_size=DEFAULT_TILE_SIZE if tile_size is None else tile_size,
        inputs=inputs,
        force=force,
    )
    with progress("Exporting") as job:
        exported = export.run(job)
    for warning in exported.warnings:
        warn(warning)
    if as_json:
        print_json({"files": list(map(str, exported.files)), "warnings": exported.warnings})
    else:
        print_table(["Written"], ([path] for path in exported.files))
