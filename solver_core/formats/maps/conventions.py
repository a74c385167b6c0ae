"""Rules of particular games that their text grids do not record, such as where a level starts."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from solver_core.formats.maps.draft import Draft
from solver_core.model import Cell, Enemy, Tile

_SCREEN_ROWS = 15


def mario(rows: Sequence[str], draft: Draft) -> None:
    for x, y in _plant_pipes(rows):
        route = draft.clamped((x, y + 1)), draft.clamped((x, y - 2))
        draft.enemies.append(Enemy(*route, speed=1, spiky=True))
        draft.note("pipes hold a spiky enemy", "'T'")
    exits = draft.find(Tile.GOAL)
    if not exits:
        draft.note("it marks no exit, so the last column is the goal")
    _end_at(draft, min((x for x, _ in exits), default=draft.width - 1))
    columns_upward = ((x, y) for x in range(draft.width) for y in reversed(range(draft.height)))
    _start_at_first(draft, columns_upward)


def _plant_pipes(rows: Sequence[str]) -> Iterator[Cell]:
    """The top left cells of the `T` pipes that are two cells wide."""
    for y, row in enumerate(rows):
        x = row.find("TT")
        while x >= 0:
            if y == 0 or rows[y - 1][x] != "T":
                yield x, y
            x = row.find("TT", x + 2)


def _end_at(draft: Draft, last: int) -> None:
    if beyond := draft.width - last - 1:
        draft.note("the level ends at its exit; left out", "columns", beyond)
    draft.letters = draft.letters[:, : last + 1]
    draft.letters[:, last] = ord(Tile.GOAL)
    draft.enemies = [
        replace(enemy, to=draft.clamped(enemy.to))
        for enemy in draft.enemies
        if draft.contains(enemy.at)
    ]
    if draft.start and not draft.contains(draft.start):
        draft.start = None


def kid_icarus(rows: Sequence[str], draft: Draft) -> None:
    draft.note("the game wraps around at its sides, which cannot be modelled")
    if not draft.has(Tile.GOAL):
        _goal_at_top(rows, draft)
    rows_upward = ((x, y) for y in reversed(range(draft.height)) for x in range(draft.width))
    _start_at_first(draft, rows_upward)


def _goal_at_top(rows: Sequence[str], draft: Draft) -> None:
    """A door on the top screen is the way out. The rows above its room are sealed off."""
    doors = [(row.find("D"), y) for y, row in enumerate(rows[:_SCREEN_ROWS]) if "D" in row]
    if doors:
        x, top = doors[0]
        cells = [(x, y) for y in (top, top + 1) if y < len(rows) and rows[y][x] == "D"]
        draft.note(f"it marks no goal, so the top door, at {[x, top]}, is the goal")
    else:
        empty = draft.find(Tile.EMPTY)
        cells = [(x, y) for x, y in empty if y == empty[0][1]]
        draft.note("it marks no goal, so the top open row is the goal")
    for x, y in cells:
        draft.letters[y, x] = ord(Tile.GOAL)


def _start_at_first(draft: Draft, cells: Iterable[Cell]) -> None:
    if draft.start is None:
        safe = (cell for cell in cells if draft.tile(cell) != Tile.SPIKES)
        draft.start = next(filter(draft.can_stand, safe), None)
        if draft.start:
            draft.note(f"it marks no start, so the start is {list(draft.start)}")
