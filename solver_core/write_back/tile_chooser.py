"""Picks the game's tile for a painted cell, and mends the edges of its neighbours.

A tile's joins come from a tileset's terrain set, or else from wherever the game's maps use it.
"""

import math
from collections import Counter, defaultdict, deque
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from solver_core.formats.maps.editable import NEIGHBOURS, LayerTiles, TileCode
from solver_core.model import Cell
from solver_core.write_back.joins import (
    WRONG_EDGE,
    Ids,
    contacts_in,
    counted,
    distance,
    joins_of,
    props_in,
    without_loose_corners,
)

_OTHER_STYLE = 6
"""For a tile that is never seen near those around it. From another tileset, it costs far more."""
_NEVER_BESIDE = 1.5
_PROP_COSTS = {True: WRONG_EDGE - 1, False: 10 * WRONG_EDGE}
"""A crate is better than terrain with a wrong edge, but half a crate is the last resort."""
_RARITY = 0.3
_TERRAIN_SET_BONUS = 1
_WORTH_MENDING = 0.75
_STYLE_STEPS = 4


class TileChooser:
    """For one kind of terrain on one layer. `samples` hold only tiles of that kind."""

    def __init__(
        self,
        samples: Sequence[LayerTiles],
        terrain_sets: Iterable[Mapping[TileCode, int]] = (),
        unused: Iterable[TileCode] = (),
    ) -> None:
        self._ids: dict[TileCode, int] = {}
        grids = [self._numbered(it, learn=True) for it in samples]
        self._contacts = contacts_in(grids)
        self._props = props_in(grids, self._contacts)
        self._seen: Counter[tuple[int, int]] = Counter()
        """How often each tile was seen with each set of joins."""
        for grid in grids:
            joins = joins_of((grid >= 0) & ~np.isin(grid, [*self._props]))
            self._seen.update(counted(grid, joins, grid >= 0))
        self._defined: dict[int, list[int]] = defaultdict(list)
        for terrain in terrain_sets:
            self._add_terrain(terrain)
        for code in () if self._ids else unused:
            self._seen[self._ids.setdefault(code, len(self._ids)), 0] = 1
        self._codes = list(self._ids)
        self._costs = cache(self._shape_costs)
        self._style = cache(self._style_costs)

    def __contains__(self, code: TileCode) -> bool:
        return code in self._ids

    @property
    def codes(self) -> Sequence[TileCode]:
        return self._codes

    def repaint(
        self, layer: LayerTiles, added: Collection[Cell], removed: Collection[Cell]
    ) -> dict[Cell, TileCode]:
        """The tiles for the added cells, and for those of their neighbours that no longer fit."""
        grid = self._numbered(layer)
        if not layer.has_edges:
            uses = Counter(id_ for id_, _ in self._seen.elements())
            return {
                cell: self._codes[max(models or range(len(self._codes)), key=uses.__getitem__)]
                for cell, models in _style_models(grid, added).items()
            }
        before = (grid >= 0) & ~np.isin(grid, [*self._props])
        after = before.copy()
        for cells, filled in ((removed, False), (added, True)):
            for x, y in cells:
                after[y, x] = filled
        chosen, styles = {}, _style_models(np.where(before, grid, -1), added)
        count = -1
        while count != (count := int(after.sum())):  # Terrain does not join what became a prop.
            new = joins_of(after)
            for (x, y), models in styles.items():
                if after[y, x]:
                    costs = self._costs(int(new[y, x])) + self._style(models)
                    chosen[x, y] = int(costs.argmin())
                    after[y, x] = chosen[x, y] not in self._props
        old, new = joins_of(before), joins_of(after)
        for y, x in np.argwhere(before & after & (old != new)).tolist():
            own = int(grid[y, x])
            costs = self._costs(self._mended(own, int(old[y, x]), int(new[y, x])))
            costs = costs + self._style(frozenset([own]))
            costs[[*self._props]] = np.inf
            if costs.min() + _WORTH_MENDING < costs[own]:
                chosen.setdefault((x, y), int(costs.argmin()))
        return {cell: self._codes[it] for cell, it in chosen.items()}

    def _numbered(self, layer: LayerTiles, learn: bool = False) -> Ids:
        for index in np.unique(layer.cells[layer.cells >= 0]).tolist() if learn else ():
            self._ids.setdefault(layer.codes[index], len(self._ids))
        return np.array([*(self._ids.get(it, -1) for it in layer.codes), -1], np.int32)[layer.cells]

    def _add_terrain(self, terrain: Mapping[TileCode, int]) -> None:
        """Unless the maps contradict it, as they do the colour that stands for air."""
        given = {self._ids[code]: joins for code, joins in terrain.items() if code in self._ids}
        misses = [
            (distance(given[id_], joins), count)
            for (id_, joins), count in self._seen.items()
            if id_ in given
        ]
        if terrain and sum((miss - WRONG_EDGE) * count for miss, count in misses) <= 0:
            ids = [self._ids.setdefault(code, len(self._ids)) for code in terrain]
            for id_, joins in zip(ids, terrain.values(), strict=True):
                self._props.pop(id_, None)
                self._defined[id_].append(joins)
                self._contacts[0].update((id_, other) for other in ids)

    @cached_property
    def _shapes(self) -> list[tuple[int, int, float]]:
        """Each tile with joins that it can have, and a cost for how unusual that is."""
        most_of_joins: Counter[int] = Counter()
        most_of_tile: Counter[int] = Counter()
        for (id_, joins), count in self._seen.items():
            most_of_tile[id_] = max(most_of_tile[id_], count)
            if id_ not in self._props:
                most_of_joins[joins] = max(most_of_joins[joins], count)
        shapes = [
            (id_, joins, -_TERRAIN_SET_BONUS - math.log1p(most_of_tile[id_]) / 100)
            for id_, listed in self._defined.items()
            for joins in listed
        ]
        for (id_, joins), count in self._seen.items():
            if id_ not in self._defined:
                rarity = math.log(max(most_of_joins[joins], count) * most_of_tile[id_] / count**2)
                rarity *= _RARITY * (id_ not in self._props)
                shapes.append((id_, joins, rarity - math.log(count) / 100))
        return shapes

    def _shape_costs(self, joins: int) -> NDArray[np.float64]:
        costs = np.full(len(self._codes), np.inf)
        for id_, own, rarity in self._shapes:
            misfit = _PROP_COSTS[self._props[id_]] if id_ in self._props else distance(own, joins)
            costs[id_] = min(costs[id_], misfit + rarity)
        return costs

    def _style_costs(self, models: frozenset[int]) -> NDArray[np.float64]:
        """A tile is in the style of the models if a short walk over the maps leads to it."""
        pairs = sum(self._contacts, Counter[tuple[int, int]]())
        count = len(self._codes)
        if not (models and pairs):
            return np.zeros(count)
        (starts, ends), weights = np.array(list(pairs)).T, np.array(list(pairs.values()))
        totals = np.bincount(starts, weights, count) + 1
        here = np.bincount(list(models), minlength=count) / len(models)
        for _ in range(_STYLE_STEPS):
            here = (here + np.bincount(ends, (here / totals)[starts] * weights, count)) / 2
        likeliness = np.maximum(here / (totals / totals.sum()), math.exp(-_OTHER_STYLE))
        tilesets = {self._codes[it].tileset for it in models}
        foreign = [it.tileset not in tilesets for it in self._codes]
        costs = np.maximum(-np.log(likeliness) - 1, 0) * np.where(foreign, 4, 1)
        for model in models:
            beside = np.isin(np.arange(count), [model, *ends[starts == model]])
            costs[~beside] += _NEVER_BESIDE / len(models)
        costs[[it for it in self._props if not foreign[it]]] = 0  # They go with any style.
        return np.asarray(costs, np.float64)

    def _mended(self, id_: int, old: int, new: int) -> int:
        """An edge that the designer drew against the rule stays, unless that side has changed."""
        own = (it for it in self._shapes if it[0] == id_)
        _, usual, _ = min(own, key=lambda it: distance(it[1], old) / 4 + it[2])
        deliberate = (usual ^ old) & ~(old ^ new) & 0b0101_0101
        return int(without_loose_corners(new ^ deliberate))


def _style_models(grid: Ids, added: Collection[Cell]) -> dict[Cell, frozenset[int]]:
    """For each added cell, the tiles to take its style from: those that its patch touches."""
    height, width = grid.shape
    left, models = set(added), dict[Cell, frozenset[int]]()

    def beside(x: int, y: int) -> list[Cell]:
        cells = ((x + dx, y + dy) for dx, dy in NEIGHBOURS[::2])
        return [it for it in cells if 0 <= it[0] < width and 0 <= it[1] < height]

    def spread(seeds: Mapping[Cell, frozenset[int]]) -> None:
        models.update(seeds)
        left.difference_update(seeds)
        queue = deque(seeds)
        while queue:
            for cell in left.intersection(beside(*(source := queue.popleft()))):
                models[cell] = models[source]
                left.remove(cell)
                queue.append(cell)

    touching = {
        it: frozenset(int(grid[y, x]) for x, y in beside(*it)) - {-1} for it in sorted(left)
    }
    spread({cell: found for cell, found in touching.items() if found})
    ys, xs = np.nonzero(grid >= 0)
    while left:
        x, y = min(left)
        nearest = np.argsort((xs - x) ** 2 + (ys - y) ** 2)[:1]
        spread({(x, y): frozenset(grid[ys[nearest], xs[nearest]].tolist())})
    return models
