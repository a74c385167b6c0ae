"""Makes, crosses and mutates the genomes of one level, a stretch at a time."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from random import Random

from solver_core.design.generate.building import Genome, Segment
from solver_core.design.generate.enemies import Foe
from solver_core.design.generate.layout import Layout
from solver_core.design.generate.settings import Ingredient, Species
from solver_core.design.generate.terrain import MEADOW
from solver_core.design.generate.terrain_limits import HOTTEST

_FAVOUR = 5
"""How much likelier the theme's terrain is than any other."""
_ROOFED = ("cave", "tunnel")
_COMMON = 0.3
"""Terrain that is in more than this share of the levels wears thin."""
_COLUMNS_A_FOE = 4
_BREATHER = 7
"""A slot narrower than this is a rest."""


class Genes:
    def __init__(self, layout: Layout, pool: Sequence[Foe], random: Random) -> None:
        self.layout, self.pool, self.random = layout, pool, random
        self.prevalence: Mapping[str, float] = {}
        """By terrain method: the share of the pack's levels that have it."""

    def plain(self) -> Genome:
        """Bare, level ground, which anyone can cross."""
        return tuple(Segment(MEADOW, 0, index, 0) for index in range(len(self.layout.slots)))

    def fresh(self, peril: float) -> Genome:
        """A random genome. `peril`, from 0 to 1, is the chance of a hazard in a stretch."""
        slots, signature = self.layout.slots, self.layout.theme.favourites[0]
        genome = [self._stretch(index, peril) for index in range(len(slots))]
        if homes := [index for index, slot in enumerate(slots) if signature in slot.methods]:
            home = self.random.choice(homes)
            genome[home] = genome[home]._replace(method=signature)
        return tuple(genome)

    def cross(self, mother: Genome, father: Genome) -> Genome:
        """The mother, with a run of the father's stretches."""
        start, stop = sorted(self.random.sample(range(len(mother) + 1), 2))
        return mother[:start] + father[start:stop] + mother[stop:]

    def mutate(self, index: int, stretch: Segment, harder: bool) -> Segment:
        """One change to the stretch in a slot. Those that bear on risk lean the given way."""
        random, roll = self.random, self.random.random()
        if roll < 0.3 and stretch.method != MEADOW:
            return stretch._replace(heat=min(max(stretch.heat + (1 if harder else -1), 0), HOTTEST))
        if roll < 0.6 and self.pool:
            foes = list(stretch.foes)
            swaps = random.random() < 0.4
            if foes and (swaps or not harder):
                del foes[random.randrange(len(foes))]
            if (swaps or harder) and len(foes) < self._most_foes(index):
                foes.append(random.choice(self.pool))
            return stretch._replace(foes=tuple(foes))
        if roll < 0.7:
            return stretch._replace(style=random.getrandbits(30))
        if roll < 0.77:
            return stretch._replace(lift=self._lift(index))
        if roll < 0.79 and self.layout.kit.has(Ingredient.HEARTS):
            return stretch._replace(heart=not stretch.heart)
        return self._stretch(index, random.uniform(0.5, 1.5) if harder else 0.3)

    def dullness(self, genome: Genome) -> float:
        """A rule of thumb for what a designer would frown at, on the scale of a difficulty."""
        if not genome:
            return 0.0
        slots, favourites = self.layout.slots, self.layout.theme.favourites
        indoors = self.layout.theme.indoors
        uses = Counter(stretch.method for stretch in genome)
        wide = [each for slot, each in zip(slots, genome, strict=True) if slot.width >= _BREATHER]
        crowding = sum(len(stretch.foes) for stretch in genome) / len(genome)
        airborne = sum(foe.species is not Species.WALKERS for each in genome for foe in each.foes)
        faults = (
            2 * sum(left.method == right.method for left, right in pairwise(genome))
            + 2 * sum(stretch.method == MEADOW for stretch in wide)
            + 2 * sum(max(count - 2 - len(genome) // 8, 0) for count in uses.values())
            + 4 * sum(each.method in _ROOFED and not indoors for each in genome)
            + 0.7 * sum(stretch.method not in favourites for stretch in wide)
            + 0.7 * sum(not stretch.heat and not stretch.foes for stretch in wide)
            + 0.3 * sum(left.lift == right.lift for left, right in pairwise(genome))
            + 0.7 * airborne
            + 2 * sum(stretch.heart for stretch in genome)
        )
        signature = [stretch.heat for stretch in genome if stretch.method == favourites[0]]
        lacks_signature = (not signature) + (not any(signature)) / 2
        whole = lacks_signature + (crowding == 0) / 2 + max(crowding - 1, 0)
        strays = (name for name in uses if name not in (*favourites, MEADOW))
        worn = sum(max(self.prevalence.get(name, 0) - _COMMON, 0) for name in strays)
        return 0.12 * (faults / len(genome) + whole) + worn

    def _stretch(self, index: int, peril: float) -> Segment:
        random, methods = self.random, self.layout.slots[index].methods
        weights = [_FAVOUR if name in self.layout.theme.favourites else 1 for name in methods]
        if self.layout.slots[index].width < _BREATHER:
            weights[methods.index(MEADOW)] = 2 * _FAVOUR
        method = random.choices(methods, weights)[0]
        heat = sum(random.random() < peril * 0.6 for _ in range(HOTTEST)) * (method != MEADOW)
        count = sum(random.random() < peril * 0.5 for _ in range(self._most_foes(index)))
        foes = tuple(random.choices(self.pool, k=count)) if self.pool else ()
        return Segment(method, heat, random.getrandbits(30), self._lift(index), foes)

    def _most_foes(self, index: int) -> int:
        return max(self.layout.slots[index].width // _COLUMNS_A_FOE, 1)

    def _lift(self, index: int) -> int:
        highest = self.layout.storeys[self.layout.slots[index].storey].highest_lift
        return min(self.random.randint(0, highest), self.random.randint(0, highest))
