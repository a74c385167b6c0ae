"""Arguments that several commands take, and what they stand for."""

from pathlib import Path
from typing import Annotated

import typer

from editor.cli.output import warn
from solver_core.errors import FileError
from solver_core.formats.pack import load_pack
from solver_core.model import Pack


def parse_share(text: str | float) -> float:
    """A slip or a difficulty. Typer's own range check lets NaN through."""
    try:
        if 0 <= (share := float(text)) <= 1:
            return abs(share)  # "-0" is a zero like any other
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
SlipOption = Annotated[
    float | None,
    typer.Option(
        "--slip",
        metavar="P",
        parser=parse_share,
        help="The share of random moves, from 0 to 1. By default, the regular skill's.",
    ),
]
SlipsOption = Annotated[
    list[float] | None,
    typer.Option(
        "--slip",
        metavar="P",
        parser=parse_share,
        help="The share of random moves, from 0 to 1. Repeatable. By default, the pack's skills.",
    ),
]


def slip_or_regular(slip: float | None, pack: Pack) -> float:
    return pack.regular_skill.slip if slip is None else slip


def require_writable(output: Path) -> None:
    """Refuse a mistyped `-o` before a long run, and not after it."""
    if output.is_dir() or not output.absolute().parent.is_dir():
        cause = "it is a folder" if output.is_dir() else "its folder does not exist"
        raise FileError(f"{output}: cannot be written: {cause}")


def load_levels(path: Path) -> Pack:
    """A pack, or whatever `import` reads, with its warnings on standard error."""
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
