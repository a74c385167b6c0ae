"""The levels that the benchmarks share."""

from dataclasses import replace
from pathlib import Path

from solver_core.formats.importer import import_files
from solver_core.model import Enemy, Level

MARIO = Path(__file__).resolve().parents[3] / "shared/levels/vglc/smb/mario-1-1.txt"

SCREEN = Level(
    "40×14",
    (
        *["." * 40] * 5,
        "..................ooo...................",
        ".................%%%%%..................",
        "........................................",
        "........................................",
        ".......%#%....===..........===..........",
        "........................................",
        "......................##............#..G",
        "#########...############################",
        "#########...############################",
    ),
    start=(1, 11),
    enemies=(Enemy((20, 11), (14, 11)), Enemy((33, 11), (26, 11), speed=3, spiky=True)),
)


def mario():
    """Mario 1-1, or None when other people's levels are not beside the project."""
    return replace(import_files([MARIO]).pack.levels[0], id="Mario 1-1") if MARIO.exists() else None


def stretched(level, width):
    """The level side by side with itself, its enemies too, up to a goal in the last column."""
    copies = -(-width // level.width)
    rows = [(row.replace("G", ".") * copies)[: width - 1] for row in level.rows]
    rows = [row + ("G" if row[-1] == "." else row[-1]) for row in rows]
    enemies = [
        replace(e, at=(e.at[0] + shift, e.at[1]), to=(e.to[0] + shift, e.to[1]))
        for shift in range(0, width, level.width)
        for e in level.enemies
        if max(e.at[0], e.to[0]) + shift < width
    ]
    return replace(level, id=f"{width}×{level.height}", name="", rows=rows, enemies=enemies)
