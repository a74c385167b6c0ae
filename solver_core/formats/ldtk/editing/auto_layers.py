"""Redraws the tiles that LDtk stores for an auto-layer, where its IntGrid has changed.

Games draw the stored tiles, and LDtk itself redraws them only around the cells that it paints.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from heapq import merge

import numpy as np
from numpy.typing import NDArray

from solver_core.formats.ldtk.editing.rules import (
    Mask,
    Rule,
    RuleGroup,
    Sheet,
    matches,
    placed_tiles,
)
from solver_core.formats.ldtk.records import LayerDef
from solver_core.formats.maps.records import Integer, Json, validate

_Stored = Mapping[tuple[int, int], list[Json]]
"""Tiles by the uid of their rule and the number of their cell."""


class RuledLayerDef(LayerDef):
    auto_rule_groups: tuple[RuleGroup, ...] = ()
    auto_source_layer_def_uid: Integer | None = None
    auto_tiles_killed_by_other_layer_uid: Integer | None = None
    biome_field_uid: Integer | None = None


class AutoLayer:
    """One layer's rules, with the tiles that they gave for the values as they were read."""

    def __init__(
        self, level: Json, layer: Json, definition: RuledLayerDef, source: LayerDef, sheet: Json
    ) -> None:
        fields = (it for it in level.get("fieldInstances", ()) if "defUid" in it)
        biomes = {it["defUid"]: it.get("__value") for it in fields}
        value = biomes.get(definition.biome_field_uid, ())
        listed = None if value == () else value if isinstance(value, list) else [value]
        self.rules = [
            rule
            for group in definition.auto_rule_groups
            if group.applies(layer.get("optionalRules") or (), listed)
            for rule in group.rules
            if rule.active and rule.choices
        ]
        self._groups = {it.value or 0: it.group_uid for it in source.int_grid_values}
        self._sheet, self._seed = validate(sheet, Sheet), int(layer.get("seed") or 0)
        self._grid, self._columns = layer["__gridSize"], layer["__cWid"]
        self._pivot = definition.tile_pivot_x, definition.tile_pivot_y
        self._tiles: list[Json] = layer.get("autoLayerTiles") or []
        self.guessed_noise = False
        """The latest redrawing had to guess a rule's Perlin noise."""

    def matched(self, values: NDArray[np.int64], killed: Mask) -> list[NDArray[np.uint8]]:
        """`killed` has the cells where another layer's tiles forbid any."""
        return [matches(it, values, self._groups, self._seed) * ~killed for it in self.rules]

    def redrawn(
        self, old: Sequence[NDArray[np.uint8]], new: Sequence[NDArray[np.uint8]]
    ) -> list[Json]:
        """The layer's tiles. Only cells where some rule now matches otherwise are touched."""
        cells = set(np.flatnonzero(np.any(np.not_equal(old, new), axis=0)).tolist())
        stored = defaultdict(list)
        for tile in self._tiles:
            stored[_key(tile)].append(tile)
        noise = dict(self._known_noise(old, stored))
        self.guessed_noise = False
        drawn: dict[tuple[int, int], list[Json]] = {}
        for cell in sorted(cells):
            for rule, was, now in zip(self.rules, old, new, strict=True):
                flips = int(now.flat[cell])
                if not flips or (rule.perlin_active and not self._is_noisy(noise[rule.uid], cell)):
                    continue
                tiles = stored.get((rule.uid, cell)) if flips == was.flat[cell] else None
                drawn[rule.uid, cell] = tiles = tiles or list(self._drawn(rule, cell, flips))
                if self._hides_the_rest(rule, tiles):
                    break
        ranks = {rule.uid: -number for number, rule in enumerate(self.rules)}  # Later is behind.

        def order(tile: Json) -> tuple[int, int]:
            uid, cell = _key(tile)
            return ranks.get(uid, 0), cell

        kept = (it for it in self._tiles if _key(it)[1] not in cells)
        fresh = sorted((tile for tiles in drawn.values() for tile in tiles), key=order)
        return list(merge(kept, fresh, key=order))

    def _drawn(self, rule: Rule, cell: int, matched: int) -> Iterator[Json]:
        y, x = divmod(cell, self._columns)
        alpha = {} if rule.alpha is None else {"a": 1 if rule.alpha == 1 else rule.alpha}
        for flips in (it for it in range(4) if matched >> it & 1):
            settings = self._seed, self._sheet, self._grid, self._pivot
            for tile, px in placed_tiles(rule, (x, y), flips, *settings):
                source = self._sheet.source(tile)
                yield {
                    "px": px,
                    "src": source,
                    "f": flips,
                    "t": tile,
                    "d": [rule.uid, cell],
                    **alpha,
                }

    def _hides_the_rest(self, rule: Rule, tiles: Sequence[Json]) -> bool:
        covers = not any(map(any, rule.scatter)) and (rule.alpha is None or rule.alpha >= 1)
        is_opaque = (self._sheet.is_opaque(it.get("t", 0)) for it in tiles)
        return rule.break_on_match or (covers and any(is_opaque))

    def _known_noise(
        self, old: Sequence[NDArray[np.uint8]], stored: _Stored
    ) -> Iterator[tuple[int, dict[int, bool]]]:
        """Wherever only its noise could have stopped a rule, the stored tiles say if it did."""
        hidden: set[int] = set()
        last = max((n for n, it in enumerate(self.rules) if it.perlin_active), default=-1)
        for rule, matched in zip(self.rules[: last + 1], old, strict=False):
            cells = [it for it in np.flatnonzero(matched).tolist() if it not in hidden]
            drew = {cell: stored.get((rule.uid, cell)) for cell in cells}
            if rule.perlin_active:
                yield rule.uid, {cell: bool(tiles) for cell, tiles in drew.items()}
            hidden.update(
                it for it, tiles in drew.items() if tiles and self._hides_the_rest(rule, tiles)
            )

    def _is_noisy(self, known: Mapping[int, bool], cell: int) -> bool:
        """The noise is smooth, so the nearest cell where it is known stands in for this one."""
        if cell in known:
            return known[cell]
        self.guessed_noise = True
        cells = np.fromiter(known, np.int64, len(known))
        (y, x), (ys, xs) = divmod(cell, self._columns), np.divmod(cells, self._columns)
        return bool(known) and known[int(cells[((xs - x) ** 2 + (ys - y) ** 2).argmin()])]


def _key(tile: Json) -> tuple[int, int]:
    rule, cell = [*tile.get("d", ()), -1, -1][:2]
    return rule, cell
