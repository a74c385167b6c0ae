"""Covers cells with a game's objects: by moving them, copying them, and cutting rectangles."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from solver_core.analysis.clusters import bounds, clusters
from solver_core.formats.importer.objects import PICKUPS, TERRAIN
from solver_core.formats.maps.editable import ObjectPatch
from solver_core.formats.maps.shapes import between
from solver_core.model import FLOORS, Cell, Level, Rect, Tile
from solver_core.write_back.game_map import Piece

_SIDES = ((0, 1), (0, -1), (-1, 0), (1, 0))


def is_stretchy(piece: Piece, kind: Sequence[Piece] = ()) -> bool:
    """Whether it is an area, whose size the game reads, rather than a thing."""
    obj = piece.item.obj
    is_box = obj.shape.closed and len(obj.shape.points) == 4 and not obj.shape.sloped
    if obj.sprite or not is_box or piece.tile in PICKUPS or len(piece.item.painted) != 1:
        return False
    sizes = {it.item.block[2:] for it in (piece, *kind)}
    return piece.tile in TERRAIN or sizes != {(1, 1)}


def rectangles(cells: Collection[Cell], tile: Tile | None) -> Iterator[Rect]:
    """Few blocks that cover exactly these cells. A platform holds only at its top."""
    left = set(cells)
    for y, x in sorted(it[::-1] for it in cells):
        if (x, y) in left:
            width = height = 1
            while (x + width, y) in left:
                width += 1
            while tile is not Tile.PLATFORM and left.issuperset(
                Rect(x, y + height, width, 1).cells()
            ):
                height += 1
            left.difference_update((block := Rect(x, y, width, height)).cells())
            yield block


def stretched(piece: Piece, block: Rect, *, in_place: bool) -> ObjectPatch:
    """Edges that stay in their cell, and those of a thin side, keep their exact place in it."""
    [old], edges = piece.item.painted, piece.item.obj.shape.bounds
    shift, size = [], []
    for axis in (0, 1):
        low, high = edges[axis], edges[axis + 2]
        first, end = block[axis], block[axis] + block[axis + 2]
        was, old_end = old[axis], old[axis] + old[axis + 2]
        if block[axis + 2] == old[axis + 2] == 1:
            start, stop = low + first - was, high + first - was
        else:
            start = low if in_place and first == was else first
            stop = high if in_place and end == old_end else end
        shift.append(start - low)
        size.append(stop - start)
    return ObjectPatch((shift[0], shift[1]), (size[0], size[1]))


def shifted(cells: Collection[Cell], shift: Cell) -> set[Cell]:
    return {(x + shift[0], y + shift[1]) for x, y in cells}


def foot(cells: Collection[Cell]) -> Cell:
    """The leftmost of the lowest."""
    return min(cells, key=lambda it: (-it[1], it[0]))


def copies(
    models: Sequence[Piece], cells: Collection[Cell], level: Level
) -> Iterator[tuple[Piece, ObjectPatch, Cell]]:
    """Copies that cover the cells, each with a cell of its own. What none fits is left."""
    if stretchy := next((it for it in models if is_stretchy(it, models)), None):
        for block in rectangles(cells, stretchy.tile):
            yield stretchy, stretched(stretchy, block, in_place=False), block[:2]
        return
    left, usual = set(cells), _by_surroundings(models)
    for cell in sorted(cells, key=lambda it: (-it[1], it[0])):
        if cell in left:
            around = _surroundings(level, cell)
            for own in sorted(
                usual, key=lambda it: [a != b for a, b in zip(it[0], around, strict=True)]
            ):
                model = usual[own]
                shift = between(foot(model.cells), cell)
                if left.issuperset(covered := shifted(model.cells, shift)):
                    left -= covered
                    yield model, ObjectPatch(shift), cell
                    break
    if models[0].tile is Tile.GOAL and len(left) == len(cells):
        # A flag is rarely the size of the goal that was painted, but it is what the game has.
        for patch in clusters(left):
            yield models[0], ObjectPatch(onto(models[0], patch)), foot(patch)


def onto(piece: Piece, cells: Collection[Cell]) -> Cell:
    """The shift that stands a piece in the middle of the lowest of the cells."""
    old, new = bounds(piece.cells), bounds(cells)
    return new.x - old.x + (new.width - old.width + 1) // 2, new.y + new.height - old.y - old.height


def _surroundings(level: Level, cell: Cell) -> tuple[bool, ...]:
    """Spikes on a floor and spikes under a ceiling are different objects."""
    below, above, *sides = (level.tile((cell[0] + x, cell[1] + y)) in FLOORS for x, y in _SIDES)
    return below, above, *(it and not (below or above) for it in sides)


def _by_surroundings(models: Sequence[Piece]) -> dict[tuple[tuple[bool, ...], object], Piece]:
    """For each place and shape, the model that is most like the others there."""

    def place(piece: Piece) -> tuple[tuple[bool, ...], object]:
        corner = foot(piece.cells)
        shape = frozenset(shifted(piece.cells, between(corner, (0, 0))))
        return _surroundings(piece.owner.level, corner), shape

    def look(piece: Piece) -> object:
        obj = piece.item.obj
        return place(piece), *(round(it % 1, 2) for it in obj.shape.points[0]), repr(obj.properties)

    counts = Counter(map(look, models))
    found: dict[tuple[tuple[bool, ...], object], Piece] = {}
    for model in sorted(models, key=lambda it: -counts[look(it)]):
        found.setdefault(place(model), model)
    return found
