"""A run of the generator as the designer requested it: what to make, and where it goes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum

from solver_core.design.generate.settings import GeneratorSettings
from solver_core.model import Level, Pack, TargetCurve
from solver_core.model.editing.packs import add_levels
from solver_core.phrasing import plural


class Placement(Enum):
    AT_THE_END = "More levels at the end"
    AFTER_OPEN_LEVEL = "One level after the open one"
    WHOLE_PACK = "A pack in place of this one"


@dataclass(frozen=True, slots=True)
class GenerateRequest:
    settings: GeneratorSettings
    placement: Placement
    curve: TargetCurve | None = None
    """The target curve that a whole pack takes on."""
    after: str | None = None
    """The id of the level that the new one follows."""

    def index_in(self, pack: Pack) -> int:
        """Where the first new level goes. The pack may have been edited since the request."""
        if self.placement is Placement.WHOLE_PACK:
            return 0
        ids = [level.id for level in pack.levels]
        return ids.index(self.after) + 1 if self.after in ids else len(ids)

    def verb(self, pack: Pack, count: int) -> str:
        """What accepting so many levels does, for the button: such as "Add 3 levels"."""
        if self.placement is Placement.WHOLE_PACK:
            return f"Replace {plural(len(pack.levels), 'level')}"
        return f"Add {plural(count, 'level')}"

    def suits(self, pack: Pack) -> bool:
        """Whether its characters still move as they did, so that its figures hold."""
        now = {each.id: each.traits for each in pack.characters}
        return all(now.get(each.id) == each.traits for each in self.settings.characters)

    def applied(self, pack: Pack, levels: Sequence[Level]) -> Pack:
        everyone = [each.id for each in pack.characters]
        chosen = tuple(id_ for id_ in everyone if id_ in self.settings.ids)
        if 0 < len(chosen) < len(everyone):
            levels = [replace(level, characters=chosen) for level in levels]
        if self.placement is not Placement.WHOLE_PACK:
            return add_levels(pack, levels, self.index_in(pack))
        curve = self.curve
        if curve:
            curve = replace(
                curve, offsets={i: by for i, by in curve.offsets.items() if i in everyone}
            )
        return replace(pack, levels=tuple(levels), variants=(), target=curve)
