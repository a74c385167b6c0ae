"""Arguments and options that several commands share."""

import glob
import os
import stat
import sys
from collections.abc import Iterable
from contextlib import redirect_stdout, suppress
from pathlib import Path
from typing import Annotated, Any

import typer

from solver_core.model import Pack


def parse_fraction(text: str | float) -> float:
    """A slip or a difficulty. Typer's own range check lets NaN through."""
    try:
        if 0 <= (value := float(text)) <= 1:
            return abs(value)  # Turns -0 into 0.
    except ValueError:
        pass
    raise typer.BadParameter(f"{text!r} is not a number from 0 to 1")


def output_option(metavar: str, description: str) -> Any:
    return typer.Option("-o", "--output", metavar=metavar, help=description, callback=_keep_apart)


def _keep_apart(context: typer.Context, path: Path | None) -> Path | None:
    """When the file goes down standard output, what the command says goes to standard error."""
    with suppress(OSError, ValueError):
        stream = os.fstat(sys.stdout.fileno())
        # On a terminal or the null device, there is nothing to spoil.
        if path and os.path.samestat(path.stat(), stream) and not stat.S_ISCHR(stream.st_mode):
            context.with_resource(redirect_stdout(sys.stderr))
    return path


PackArgument = Annotated[Path, typer.Argument(metavar="PACK", help="A pack file.")]
PackOutput = Annotated[Path, output_option("PACK", "The pack file to write.")]
JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON alone on standard output.")]
ForceFlag = Annotated[
    bool, typer.Option("--force", help="Replace an existing file of another kind.")
]
AsSavedFlag = Annotated[
    bool,
    typer.Option("--as-saved", help="Use linked levels as saved, without reading their sources."),
]
QuickFlag = Annotated[bool, typer.Option("--quick", help="Leave out the exact counts.")]
LevelsOption = Annotated[
    list[str] | None, typer.Option("--level", metavar="ID", help="Only this level. Repeatable.")
]
CharactersOption = Annotated[
    list[str] | None,
    typer.Option("--character", metavar="ID", help="Only this character. Repeatable."),
]


def _slip_option(default: str) -> Any:
    text = f"The share of ticks with a random move, from 0 to 1. {default}"
    return typer.Option("--slip", metavar="P", parser=parse_fraction, help=text)


SlipOption = Annotated[float | None, _slip_option("By default, the regular skill's.")]
SlipsOption = Annotated[
    list[float] | None, _slip_option("Repeatable. By default, the pack's skills.")
]
ToleranceOption = Annotated[
    float,
    typer.Option(metavar="D", parser=parse_fraction, help="The largest miss that is allowed."),
]


def _parse_tile(text: str | float) -> float:
    with suppress(ValueError):
        if 1e-6 <= (value := float(text)) <= 1e6:
            return value
    raise typer.BadParameter(f"{text!r} is not a size above 0")


TileOption = Annotated[
    float,
    typer.Option(
        "--tile",
        metavar="PX",
        parser=_parse_tile,
        help="The side of a tile, if the places of death are in pixels.",
    ),
]


def slip_or_regular(slip: float | None, pack: Pack) -> float:
    return pack.regular_skill.slip if slip is None else slip


def expand_wildcards(paths: Iterable[Path]) -> list[Path]:
    """Windows shells leave `*` and `?` to the program. A pattern that matches nothing stays."""
    expanded: list[Path] = []
    for path in paths:
        pattern = str(path).replace("[", "[[]")
        matches = [] if os.path.lexists(path) else sorted(glob.glob(pattern))  # noqa: PTH207
        expanded += [Path(match) for match in matches] or [path]
    return expanded
