"""Puts checkpoints in the order of play, each with the keys that are found before it."""

import math
from collections import defaultdict, deque
from collections.abc import Sequence

from solver_core.formats.importer.items import Item
from solver_core.formats.maps.draft import OUTSIDE, Draft
from solver_core.formats.maps.properties import number_of
from solver_core.model import DOORS, KEYS, Cell, Checkpoint, Portal, Tile

NUMBERS = "order index number"
_WALLS = (Tile.SOLID, Tile.SLOPE, Tile.SPRING)
_KEY_OF = dict(zip(map(str, DOORS), map(str, KEYS), strict=True))


def place_checkpoints(draft: Draft, items: Sequence[Item]) -> None:
    by_cell = {draft.fitted(it.obj.shape.feet): it for it in items}
    # Of a marker that is several tiles tall, the lowest counts.
    cells = [(x, y) for x, y in by_cell if (x, y + 1) not in by_cell and (x, y) != draft.start]
    for cell in (it for it in cells if not draft.contains(it)):
        draft.note(OUTSIDE, by_cell[cell].label)
    cells = list(filter(draft.contains, cells))
    needs_flood = len(cells) > 1 or (cells and any(map(draft.has, DOORS)))
    reached, keys = _flood(draft, draft.start) if needs_flood and draft.start else ({}, {})
    numbers = {it: number_of(by_cell[it].obj.properties, NUMBERS) for it in cells}
    if len(set(numbers.values()) - {None}) == len(cells):
        cells.sort(key=lambda it: numbers[it] or 0)
    elif len(cells) > 1:
        cells.sort(key=lambda it: (reached.get(it, math.inf), it))
        draft.note("checkpoints are ordered by how far they are from the start")
    for cell in cells:
        held = [key for key in sorted(keys) if keys[key] < reached.get(cell, 0)]
        by_cell[cell].add(draft, Checkpoint(cell, "".join(held)))


def _flood(draft: Draft, start: Cell) -> tuple[dict[Cell, int], dict[str, int]]:
    """When a flood from the start reaches each cell, and each key that has a door."""
    rows, reached, queue = draft.rows, {start: 0}, deque([start])
    useful = {key for door, key in _KEY_OF.items() if draft.has(Tile(door))}
    keys: dict[str, int] = {}
    shut: defaultdict[str, list[Cell]] = defaultdict(list)
    exits = {it.at: [it.to] for it in draft.others if isinstance(it, Portal)}
    while queue:
        x, y = cell = queue.popleft()
        ahead = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1), *exits.get(cell, ())]
        if (letter := rows[y][x]) in useful and letter not in keys:
            keys[letter] = reached[cell]
            ahead += shut.pop(letter, [])
        for next_ in ahead:
            if next_ in reached or not draft.contains(next_):
                continue
            letter = rows[next_[1]][next_[0]]
            if letter in _KEY_OF and _KEY_OF[letter] not in keys:
                shut[_KEY_OF[letter]].append(next_)
            elif letter not in _WALLS:
                reached[next_] = len(reached)
                queue.append(next_)
    return reached, keys
