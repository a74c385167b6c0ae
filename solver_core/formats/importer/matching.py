"""Finds the entry of a mapping that applies to a layer, a tile or an object."""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from typing import Any, NamedTuple

from solver_core.formats.maps.correction import Correction
from solver_core.formats.maps.mapping import Corrections
from solver_core.formats.maps.meanings import MappingKey, Section
from solver_core.formats.maps.selectors import ObjectSelector, TileSelector
from solver_core.formats.maps.source_map import MapObject, SourceMap


class Match(NamedTuple):
    correction: Correction
    singled_out: bool = False


class _Scope:
    """The corrections for all levels, or those for one."""

    def __init__(self, corrections: Corrections, place: str) -> None:
        self.place, self.entries, self.options = place, corrections.entries, corrections.options
        self.unused = set(self.entries)
        # Among equals, the later entry wins.
        keys = [*reversed([*self.entries])]
        self._tiles = {k: TileSelector.parse(k.name) for k in keys if k.section is Section.TILES}
        self._objects = {
            key: ObjectSelector.parse(key.name) for key in keys if key.section is Section.OBJECTS
        }

    def for_key(self, key: MappingKey) -> Match | None:
        found = [key] if key in self.entries else []
        if key.section is Section.TILES:
            found += (it for it, selector in self._tiles.items() if selector.matches(key.name))
        self.unused.difference_update(found)
        return Match(self.entries[found[0]]) if found else None

    def for_object(self, obj: MapObject) -> Match | None:
        found = {k: s for k, s in self._objects.items() if k == obj.symbol.key or s.matches(obj)}
        if not found:
            return None
        self.unused.difference_update(found)

        def precision(key: MappingKey) -> tuple[bool, bool, int, bool, bool]:
            exact, selector = key == obj.symbol.key, found[key]
            conditions = [] if exact else [name for name, _ in selector.conditions]
            single = not exact and selector.singles_out(obj)
            return single, "id" in conditions, len(conditions), exact, "*" not in selector.pattern

        best = max(found, key=precision)
        return Match(self.entries[best], precision(best)[0])


class LevelMatcher(NamedTuple):
    scopes: list[_Scope]
    """The level's own come first."""

    def option(self, name: str) -> Any:
        return next((it.options[name] for it in self.scopes if name in it.options), None)

    def for_key(self, key: MappingKey) -> Match | None:
        return next(filter(None, [it.for_key(key) for it in self.scopes]), None)

    def for_object(self, obj: MapObject) -> Match | None:
        return next(filter(None, [it.for_object(obj) for it in self.scopes]), None)


class MappingMatcher:
    """Remembers which entries it has used."""

    def __init__(self, corrections: Corrections) -> None:
        self._shared = _Scope(corrections, "")
        self._own = {
            name: _Scope(own, f"levels[{name!r}].") for name, own in corrections.levels.items()
        }
        self._names: set[str] = set()
        self._matched: dict[str, _Scope] = {}

    def for_level(self, source_map: SourceMap, level_id: str) -> LevelMatcher:
        self._names.add(source_map.name)
        names = {source_map.name, level_id} | (set() if source_map.part else {source_map.path.name})
        folded = {name.casefold() for name in names}
        own = {name: it for name, it in self._own.items() if name.casefold() in folded}
        self._matched |= own
        return LevelMatcher([*own.values(), self._shared])

    def unmatched(self, found: Iterable[MappingKey]) -> Iterator[str]:
        """A note for each entry that names nothing in the levels so far."""
        known = {key.name.casefold(): f"{key.section}[{key.name!r}]" for key in sorted(found)}
        for scope in (self._shared, *self._matched.values()):
            for key in sorted(scope.unused):
                yield _note(f"{scope.place}{key.section}", key.name, known)
        levels = {name.casefold(): f"levels[{name!r}]" for name in sorted(self._names)}
        for name in sorted(self._own.keys() - self._matched.keys()):
            yield _note("levels", name, levels)


def _note(table: str, name: str, known: dict[str, str]) -> str:
    hints = (f"; did you mean {known[it]}?" for it in get_close_matches(name.casefold(), known, 1))
    return f"the mapping's {table}[{name!r}] matches nothing{next(hints, '')}"
