"""`leapcount import`: text grids, Tiled maps and LDtk projects into a pack."""

from pathlib import Path
from typing import Annotated, Any

import typer

from editor.cli.inputs import ImportOptions
from editor.cli.options import ForceFlag, JsonFlag, PackOutput, expand_wildcards
from editor.cli.output import print_json, print_table, say, warn
from editor.cli.pack_writer import PackWriter
from solver_core.errors import FileError
from solver_core.formats.importer.building import lacks
from solver_core.formats.overwrite import OverwriteGuard
from solver_core.formats.text.reader import LegendError
from solver_core.model import Level
from solver_core.phrasing import plural


def command(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE", help="Grids, Tiled maps, LDtk projects, or folders."),
    ],
    output: PackOutput,
    options: ImportOptions,
    legend: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="For text grids: leapcount, mario, kid-icarus or a legend file. "
            "By default it is detected.",
        ),
    ] = None,
    meanings: Annotated[
        bool, typer.Option("--meanings", help="List each layer, tile and object with its meaning.")
    ] = False,
    force: ForceFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Convert levels from other tools to a pack, with the starters or --characters."""
    files = expand_wildcards(files)
    try:
        imported = options.read(files, legend)
    except LegendError as error:
        raise FileError(f"{error} with --legend") from None
    inputs = options.inputs(files, "it is being imported")
    if legend and Path(legend).is_file():
        inputs[Path(legend)] = "this is the legend"
    backups = PackWriter(output, OverwriteGuard(inputs, imported.pack, force)).write(imported.pack)
    for warning in imported.warnings:
        warn(warning)

    levels = [_summary(level) for level in imported.pack.levels]
    tallies = sorted(imported.usage.items())
    if as_json:
        kinds = [
            {"section": key.section, "name": key.name, "count": it.count, "meanings": [*it.became]}
            for key, it in tallies
        ]
        warnings = [*backups, *imported.warnings]
        print_json({"pack": str(output), "levels": levels, "kinds": kinds, "warnings": warnings})
        return
    if meanings:
        print_table(
            ["Section", "Name", "Count", "Meaning"],
            [(key.section, key.name, f"{it.count:,}", ", ".join(it.became)) for key, it in tallies],
            right={"Count"},
        )
        say("")
    print_table(
        ["Level", "Size", "Enemies", "Lacks"],
        [
            (it["id"], f"{it['width']}×{it['height']}", it["enemies"], ", ".join(it["lacks"]))
            for it in levels
        ],
        right={"Size", "Enemies"},
    )
    say("", f"Wrote {plural(len(levels), 'level')} to {output}.")


def _summary(level: Level) -> dict[str, Any]:
    return {
        "id": level.id,
        "name": level.label,
        "width": level.width,
        "height": level.height,
        "enemies": len(level.enemies),
        "lacks": lacks(level),
    }
