"""The genetic operators: they create, cross and mutate the genomes of one level."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from random import Random

from solver_core.design.generate.building import Genome, Segment
from solver_core.design.generate.enemies import EnemyType
from solver_core.design.generate.layout import Layout
from solver_core.design.generate.mechanics import Mechanic
from solver_core.design.generate.settings import Species
from solver_core.design.generate.terrain import MEADOW
from solver_core.design.generate.terrain_limits import MAX_INTENSITY

_FAVOUR = 5
"""How much likelier the theme's terrain is than any other."""
_ROOFED = ("cave", "tunnel")
_COMMON = 0.3
"""Terrain that is in more than this share of the levels is penalised as repetitive."""
_COLUMNS_PER_ENEMY = 4
_REST_WIDTH = 7
"""A slot narrower than this is a rest."""


class GeneticOperators:
    def __init__(self, layout: Layout, pool: Sequence[EnemyType], random: Random) -> None:
        self.layout, self.random = layout, random
        self.pool = [each for each in pool if layout.limits.has(each.species)]
        self.prevalence: Mapping[str, float] = {}
        """By terrain method: the share of the pack's levels that have it."""

    def plain(self) -> Genome:
        """Bare, level ground, which anyone can cross."""
        return tuple(Segment(MEADOW, 0, index, 0) for index in range(len(self.layout.slots)))

    def fresh(self, hazard_rate: float) -> Genome:
        """A random genome. `hazard_rate`, from 0 to 1, is the chance of a hazard in a segment."""
        slots, signature = self.layout.slots, self.layout.theme.favourites[0]
        genome = [self._segment(index, hazard_rate) for index in range(len(slots))]
        homes = [index for index, slot in enumerate(slots) if signature in slot.methods]
        if homes and not self.layout.lesson:
            home = self.random.choice(homes)
            genome[home] = genome[home]._replace(method=signature)
        return tuple(genome)

    def cross(self, mother: Genome, father: Genome) -> Genome:
        """The mother, with a run of the father's segments."""
        start, stop = sorted(self.random.sample(range(len(mother) + 1), 2))
        return mother[:start] + father[start:stop] + mother[stop:]

    def mutate(self, index: int, segment: Segment, harder: bool) -> Segment:
        """One change to the segment in a slot. Changes in risk go the way that `harder` says."""
        random, roll = self.random, self.random.random()
        if self.layout.slots[index].is_lesson:
            return self._segment(index, 0)
        if roll < 0.3 and segment.method != MEADOW:
            intensity = segment.intensity + (1 if harder else -1)
            return segment._replace(intensity=min(max(intensity, 0), MAX_INTENSITY))
        if roll < 0.6 and self.pool:
            enemies = list(segment.enemies)
            swaps = random.random() < 0.4
            if enemies and (swaps or not harder):
                del enemies[random.randrange(len(enemies))]
            if (swaps or harder) and len(enemies) < self._most_enemies(index):
                enemies.append(random.choice(self.pool))
            return segment._replace(enemies=tuple(enemies))
        if roll < 0.7:
            return segment._replace(style=random.getrandbits(30))
        if roll < 0.77:
            return segment._replace(elevation=self._elevation(index))
        return self._segment(index, random.uniform(0.5, 1.5) if harder else 0.3)

    def lacks_lesson(self, genome: Genome) -> bool:
        pairs = zip(self.layout.slots, genome, strict=True)
        return any(slot.is_lesson and each.method not in slot.methods for slot, each in pairs)

    def style_penalty(self, genome: Genome) -> float:
        """A rule of thumb for repetitive or off-theme levels, on the scale of a difficulty."""
        if not genome:
            return 0.0
        slots, favourites = self.layout.slots, self.layout.theme.favourites
        indoors = self.layout.theme.indoors
        uses = Counter(segment.method for segment in genome)
        pairs = zip(slots, genome, strict=True)
        wide = [each for slot, each in pairs if slot.width >= _REST_WIDTH and not slot.is_lesson]
        enemies = [enemy for segment in genome for enemy in segment.enemies]
        crowding = len(enemies) / len(genome)
        faults = (
            2 * sum(left.method == right.method for left, right in pairwise(genome))
            + 2 * sum(segment.method == MEADOW for segment in wide)
            + 2 * sum(max(count - 2 - len(genome) // 8, 0) for count in uses.values())
            + 4 * sum(each.method in _ROOFED and not indoors for each in genome)
            + 0.7 * sum(segment.method not in favourites for segment in wide)
            + 0.7 * sum(not segment.intensity and not segment.enemies for segment in wide)
            + 0.3 * sum(left.elevation == right.elevation for left, right in pairwise(genome))
            + 0.7 * sum(enemy.species is not Species.WALKERS for enemy in enemies)
            + 4 * max(uses["shrine"] - 1, 0)
        )
        signature = [segment.intensity for segment in genome if segment.method == favourites[0]]
        lacks_signature = (not signature) + (not any(signature)) / 2
        whole = lacks_signature + (crowding == 0) / 2 + max(crowding - 1, 0)
        off_theme = (name for name in uses if name not in (*favourites, MEADOW))
        overused = sum(max(self.prevalence.get(name, 0) - _COMMON, 0) for name in off_theme)
        return 0.12 * (faults / len(genome) + whole) + overused

    def _segment(self, index: int, hazard_rate: float) -> Segment:
        random, methods = self.random, self.layout.slots[index].methods
        weights = [_FAVOUR if name in self.layout.theme.favourites else 1 for name in methods]
        if self.layout.slots[index].width < _REST_WIDTH and MEADOW in methods:
            weights[methods.index(MEADOW)] = 2 * _FAVOUR
        method = random.choices(methods, weights)[0]
        intensity = sum(random.random() < hazard_rate * 0.6 for _ in range(MAX_INTENSITY))
        intensity = 0 if method == MEADOW else intensity
        count = sum(random.random() < hazard_rate * 0.5 for _ in range(self._most_enemies(index)))
        enemies = tuple(random.choices(self.pool, k=count)) if self.pool else ()
        if self.layout.slots[index].is_lesson:
            intensity, has_one = 0, self.layout.lesson is Mechanic.ENEMIES
            enemies = (random.choice(self.pool),) if has_one else ()
        return Segment(method, intensity, random.getrandbits(30), self._elevation(index), enemies)

    def _most_enemies(self, index: int) -> int:
        return max(self.layout.slots[index].width // _COLUMNS_PER_ENEMY, 1)

    def _elevation(self, index: int) -> int:
        highest = self.layout.storeys[self.layout.slots[index].storey].max_elevation
        return min(self.random.randint(0, highest), self.random.randint(0, highest))
