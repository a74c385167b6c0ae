"""What the designer asks of the generator."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from enum import StrEnum

from solver_core.design.target import TOLERANCE, DifficultyTarget
from solver_core.errors import InvalidValueError
from solver_core.model import REGULAR, STARTER_CHARACTERS, Character, Level, limits

MIN_WIDTH, MIN_HEIGHT = 4, 3
EVALUATIONS = 80
MAX_GAP = 0.2


class Ingredient(StrEnum):
    """What levels may hold besides ground, a start and a goal."""

    GAPS = "gaps"
    STEPS = "steps"
    PLATFORMS = "platforms"
    ROOFS = "roofs"
    LADDERS = "ladders"
    SPRINGS = "springs"
    SPIKES = "spikes"
    BRICKS = "bricks"
    KEYS = "keys"
    COINS = "coins"
    HEARTS = "hearts"
    SLOPES = "slopes"
    WATER = "water"
    LIFTS = "lifts"
    PORTALS = "portals"
    CHECKPOINTS = "checkpoints"


class Species(StrEnum):
    WALKERS = "walkers"
    FLYERS = "flyers"
    HOPPERS = "hoppers"
    SAWS = "saws"
    SHOTS = "shots"
    CRUSHERS = "crushers"


PATROLLING = (Species.WALKERS, Species.FLYERS, Species.HOPPERS)
"""These go to and fro wherever there is room."""
ROUTED = (Species.SAWS, Species.SHOTS, Species.CRUSHERS)
"""These loop, restart or wait, in terrain that is built round them. All are aggressive."""
Part = Ingredient | Species


class EnemyBehaviour(StrEnum):
    PASSIVE = "passive"
    AGGRESSIVE = "aggressive"


@dataclass(frozen=True, slots=True)
class GeneratorSettings:
    targets: tuple[float, ...]
    """The difficulty wanted of each level, in order of play."""
    _: KW_ONLY
    width: int = 60
    height: int = 14
    seed: int = 0
    roll: int = 0
    """Another number gives other levels in the same teaching order."""
    characters: tuple[Character, ...] = STARTER_CHARACTERS
    slip: float = REGULAR.slip
    tolerance: float = TOLERANCE
    offsets: Mapping[str, float] = field(default_factory=dict, hash=False)
    """How much harder than its target a character should find each level, by character id."""
    ingredients: frozenset[Ingredient] = frozenset(Ingredient)
    species: frozenset[Species] = frozenset(Species)
    behaviours: frozenset[EnemyBehaviour] = frozenset(EnemyBehaviour)
    teaches: bool = True
    """Bring in the mechanics one level at a time. Otherwise any level may have any."""
    earlier: tuple[Level, ...] = ()
    """The levels that are played before these. Their mechanics need no teaching."""
    max_gap: float = MAX_GAP
    """How far apart the characters may be, beyond their offsets."""
    gap_weight: float = 1.0
    """From 0 to 1: how much it matters that the characters find a level equally hard."""
    strength_weight: float = 0.0
    """From −1 to 1: above 0 favours strong enemies, below 0 weak ones."""
    choke_weight: float = 0.0
    """From −1 to 1: above 0 favours choke points near enemies, below 0 those near the start."""
    evaluations: int = EVALUATIONS
    """How many candidates to measure for each level, before extra rounds. There is no timeout."""
    unlike: tuple[Level, ...] = ()
    """Existing levels whose names and shapes the new ones should not repeat."""

    def __post_init__(self) -> None:
        limits.require_range("the number of levels", len(self.targets), 1, limits.MAX_LEVELS)
        limits.require_size(self.width, self.height)
        if self.width < MIN_WIDTH or self.height < MIN_HEIGHT:
            raise InvalidValueError(
                f"{self.width}×{self.height} leaves no room for ground, a start and a goal; "
                f"the least is {MIN_WIDTH}×{MIN_HEIGHT}"
            )
        limits.require_range("the number of characters", len(self.ids), 1, limits.MAX_CHARACTERS)
        widest = max(self.characters, key=lambda each: each.width)
        if self.width <= widest.width:
            raise InvalidValueError(
                f"{widest.label} has no room to move in a level {self.width} columns wide"
            )
        limits.require_unique(self.ids, "characters")
        for target in self.targets:
            limits.require_range("a target", target, 0, 1)
        for id_, offset in self.offsets.items():
            limits.require_range(f"the offset of {id_!r}", offset, -1, 1)
        limits.require_range("slip", self.slip, 0, 1)
        limits.require_range("tolerance", self.tolerance, 0, 1)
        limits.require_range("the largest gap", self.max_gap, 0, 1)
        limits.require_range("the gap's weight", self.gap_weight, 0, 1)
        limits.require_range("the strength score's weight", self.strength_weight, -1, 1)
        limits.require_range("the choke score's weight", self.choke_weight, -1, 1)
        limits.require_range("evaluations", self.evaluations, 1, 100_000)

    @property
    def ids(self) -> tuple[str, ...]:
        return tuple(character.id for character in self.characters)

    def target_for(self, index: int) -> DifficultyTarget:
        return DifficultyTarget.of(self.targets[index], self.ids, self.offsets, self.tolerance)
