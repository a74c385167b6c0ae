"""The results of each level in a pack, and those of recent edits, for undo."""

from collections import OrderedDict
from collections.abc import Hashable

from solver_core.live.level_results import LevelResults, characters_key, content_key
from solver_core.model import Level, Pack

_PAST_ENTRIES = 256


class ResultCache:
    def __init__(self) -> None:
        self.current: dict[str, LevelResults] = {}
        """By level id."""
        self._levels: dict[str, Level] = {}
        self._characters: Hashable = None
        self._by_content: OrderedDict[Hashable, LevelResults] = OrderedDict()

    def update(self, pack: Pack) -> None:
        """Point `current` at this pack. Only the levels that changed are looked up."""
        characters = characters_key(pack.characters)
        unchanged = self._levels if characters == self._characters else {}
        self.current = {
            level.id: self.current[level.id]
            if unchanged.get(level.id) is level
            else self._entry_for(level, pack, characters)
            for level in pack.all_levels
        }
        self._levels, self._characters = {level.id: level for level in pack.all_levels}, characters
        while len(self._by_content) > len(self.current) + _PAST_ENTRIES:
            self._by_content.popitem(last=False)

    def _entry_for(self, level: Level, pack: Pack, characters: Hashable) -> LevelResults:
        key = content_key(level, characters)
        entry = self._by_content.pop(key, None) or LevelResults(key, level, pack.characters)
        self._by_content[key] = entry
        return entry
