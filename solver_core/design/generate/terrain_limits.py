"""What a level may be built from: the chosen ingredients, and what every character can cross."""

from dataclasses import dataclass, replace

from solver_core.counting.jump_reach import jump_reach
from solver_core.design.generate.settings import GeneratorSettings, Ingredient
from solver_core.model import Character

MAX_INTENSITY = 4
"""A segment's intensity goes from 0, which is harmless, to this."""


@dataclass(frozen=True, slots=True)
class TerrainLimits:
    ingredients: frozenset[Ingredient]
    body: int
    """The height of the tallest character."""
    wall: int
    """The highest step that all can jump onto. 0 if one cannot jump."""
    best_wall: int
    """The highest step that any can jump onto."""
    gap: int
    """The widest pit that all can cross."""
    can_turn: bool

    @classmethod
    def of(cls, settings: GeneratorSettings) -> "TerrainLimits":
        characters, unusable = settings.characters, set[Ingredient]()
        if not all(each.climb for each in characters):
            unusable.add(Ingredient.LADDERS)
        if not all(each.jump_height for each in characters):
            unusable.add(Ingredient.STEPS)
        return cls(
            ingredients=settings.ingredients - unusable,
            body=max(each.height for each in characters),
            wall=min(each.jump_height for each in characters),
            best_wall=max(each.jump_height for each in characters),
            gap=min(map(comfortable_gap, characters)),
            can_turn=not any(each.forward_only for each in characters),
        )

    def has(self, ingredient: Ingredient) -> bool:
        return ingredient in self.ingredients

    def pit_width(self, intensity: int) -> int:
        return min(max(round(self.gap * intensity / MAX_INTENSITY), intensity > 0), self.gap)

    def bed_width(self, intensity: int) -> int:
        """The width of spikes on the floor. They shorten a jump at both ends, unlike a pit."""
        return min(self.pit_width(intensity), max(self.gap - 2, 1))


def comfortable_gap(character: Character) -> int:
    """The widest gap, counting air jumps at half their reach: they need not be timed perfectly."""
    if not character.jump_height:
        return 0
    without_air_jumps = replace(character, air_jumps=0)
    return (jump_reach(character).widest_gap + jump_reach(without_air_jumps).widest_gap) // 2
