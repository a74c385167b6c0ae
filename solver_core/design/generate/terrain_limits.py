"""What a level may be built from: the chosen parts, and what every character can cross."""

from dataclasses import dataclass, replace
from math import inf

from solver_core.counting.jump_reach import jump_reach
from solver_core.design.generate.settings import (
    ROUTED,
    EnemyBehaviour,
    GeneratorSettings,
    Ingredient,
    Part,
)
from solver_core.model import Character
from solver_core.movement.arcs import rise

MAX_INTENSITY = 4
"""A segment's intensity goes from 0, which is harmless, to this."""


@dataclass(frozen=True, slots=True)
class TerrainLimits:
    parts: frozenset[Part]
    body: int
    """The height of the tallest character."""
    body_width: int
    """The width of the widest."""
    wall: int
    """The highest step that all can jump onto. 0 if one cannot jump."""
    best_wall: int
    """The highest step that any can jump onto."""
    climb: float
    """The highest cliff that all get up unaided. It is infinite if all jump off walls."""
    gap: int
    """The widest pit that all can cross."""
    bed: int
    """The widest bed of spikes on the floor that all can clear."""
    can_turn: bool
    can_swim: bool
    enemy_speed: int
    """For patrolling enemies that are part of the terrain."""

    @classmethod
    def of(cls, settings: GeneratorSettings) -> "TerrainLimits":
        characters, unusable = settings.characters, set[Part]()
        if not all(each.climb for each in characters):
            unusable.add(Ingredient.LADDERS)
        if EnemyBehaviour.AGGRESSIVE not in settings.behaviours:
            unusable.update(ROUTED)
        if not settings.behaviours:
            unusable.update(settings.species)
        walls = [sum(rise(each)) for each in characters]
        if not all(walls):
            unusable.add(Ingredient.STEPS)
        return cls(
            parts=(settings.ingredients | settings.species) - unusable,
            body=max(each.height for each in characters),
            body_width=max(each.width for each in characters),
            wall=min(walls),
            best_wall=max(walls),
            climb=min(inf if it.wall_jump else jump_reach(it).highest_wall for it in characters),
            gap=min(map(comfortable_gap, characters)),
            # Spikes shorten a jump by the width of the body at both ends.
            bed=min(comfortable_gap(each) - 2 * each.width for each in characters),
            can_turn=not any(each.forward_only for each in characters),
            can_swim=all(each.swim for each in characters),
            enemy_speed=3 if EnemyBehaviour.AGGRESSIVE in settings.behaviours else 1,
        )

    def has(self, part: Part) -> bool:
        return part in self.parts

    def tallest_cliff(self, sky: int) -> int:
        return sky - self.body - 2

    def needs_help(self, sky: int) -> bool:
        """Whether a cliff can be so high that someone needs a ladder, a spring or a lift."""
        return self.climb < self.tallest_cliff(sky)

    def pit_width(self, intensity: int) -> int:
        """The widest body walks over a pit that is narrower than itself."""
        harmless = min(self.body_width - 1, self.gap) if intensity else 0
        width = harmless + max(
            round((self.gap - harmless) * intensity / MAX_INTENSITY), intensity > 0
        )
        return min(width, self.gap)

    def bed_width(self, intensity: int) -> int:
        return min(self.pit_width(intensity), max(self.bed, 1))


def comfortable_gap(character: Character) -> int:
    """The widest gap, counting air jumps at half their reach: they need not be timed perfectly."""
    if not any(rise(character)):
        return 0
    without_air_jumps = replace(character, air_jumps=0)
    return (jump_reach(character).widest_gap + jump_reach(without_air_jumps).widest_gap) // 2
