"""`leapcount demo`: the small worked examples of model counting."""

import textwrap
from enum import StrEnum
from importlib import import_module
from typing import Annotated

import typer

from editor.cli.demos.output import DemoOutput, Drawing, Table
from editor.cli.options import JsonFlag
from editor.cli.output import print_json, print_table, say
from editor.cli.progress import progress

_LINE_WIDTH = 80


class DemoName(StrEnum):
    TICTACTOE = "tictactoe"
    TANK = "tank"
    QUEENS = "queens"
    MAZE = "maze"


def command(
    name: Annotated[DemoName, typer.Argument(help="Which example to work through.")],
    as_json: JsonFlag = False,
) -> None:
    """Work through a small example of model counting or search."""
    with progress("Counting") as job:
        output: DemoOutput = import_module(f"editor.cli.demos.{name}").run(job)
    if as_json:
        print_json({"demo": name, **output.figures})
        return
    for index, part in enumerate(output.parts):
        if index:
            say()
        if isinstance(part, Table):
            print_table(part.headers, part.rows, right=part.headers[1:])
        elif isinstance(part, Drawing):
            say(*(f"    {line}" for line in part.lines))
        else:
            say(*textwrap.wrap(part, _LINE_WIDTH))
