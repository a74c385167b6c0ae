"""Arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated, Any

import typer

from editor.cli.output import warn
from solver_core.errors import FileError
from solver_core.formats.pack import load_pack
from solver_core.model import Pack


def parse_fraction(text: str | float) -> float:
    """A slip or a difficulty. Typer's own range check lets NaN through."""
    try:
        if 0 <= (value := float(text)) <= 1:
            return abs(value)  # Turns -0 into 0.
    except ValueError:
        pass
    raise typer.BadParameter(f"{text!r} is not a number from 0 to 1")


PackArgument = Annotated[Path, typer.Argument(metavar="PACK", help="A pack file.")]
LevelsArgument = Annotated[
    Path, typer.Argument(metavar="FILE", help="A pack, or anything that `import` reads.")
]
PackOutput = Annotated[
    Path, typer.Option("-o", "--output", metavar="PACK", help="The pack file to write.")
]
JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON alone on standard output.")]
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


def slip_or_regular(slip: float | None, pack: Pack) -> float:
    return pack.regular_skill.slip if slip is None else slip


def require_writable(output: Path) -> None:
    """Refuse a mistyped `-o` before a long run starts."""
    if output.is_dir() or not output.absolute().parent.is_dir():
        cause = "it is a folder" if output.is_dir() else "its folder does not exist"
        raise FileError(f"{output}: cannot be written: {cause}")


def load_levels(path: Path) -> Pack:
    """Load a pack, or import any other level file and print its warnings."""
    if path.suffix.lower() == ".leap":
        return load_pack(path)
    from solver_core.formats.importer import import_files, is_pack_file
    from solver_core.formats.text.reader import LegendError

    if is_pack_file(path):
        return load_pack(path)
    try:
        imported = import_files([path])
    except LegendError as error:
        raise FileError(f"{error} with `leapcount import --legend`") from None
    for warning in imported.warnings:
        warn(warning)
    return imported.pack
