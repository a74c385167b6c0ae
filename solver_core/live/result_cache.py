"""Finds the worksheet of each level in a pack, and keeps those of recent edits."""

from collections import OrderedDict
from collections.abc import Hashable

from solver_core.live.level_results import LevelResults, cast_key, content_key
from solver_core.model import Level, Pack

_PAST_SHEETS = 256


class ResultCache:
    def __init__(self) -> None:
        self.current: dict[str, LevelResults] = {}
        """By level id."""
        self._levels: dict[str, Level] = {}
        self._cast: Hashable = None
        self._by_content: OrderedDict[Hashable, LevelResults] = OrderedDict()

    def show(self, pack: Pack) -> None:
        """Make `current` that of this pack. Only the levels that changed cost anything."""
        cast = cast_key(pack.characters)
        unchanged = self._levels if cast == self._cast else {}
        self.current = {
            level.id: self.current[level.id]
            if unchanged.get(level.id) is level
            else self._sheet_of(level, pack, cast)
            for level in pack.all_levels
        }
        self._levels, self._cast = {level.id: level for level in pack.all_levels}, cast
        while len(self._by_content) > len(self.current) + _PAST_SHEETS:
            self._by_content.popitem(last=False)

    def _sheet_of(self, level: Level, pack: Pack, cast: Hashable) -> LevelResults:
        key = content_key(level, cast)
        sheet = self._by_content.pop(key, None) or LevelResults(key, level, pack.characters)
        self._by_content[key] = sheet
        return sheet
