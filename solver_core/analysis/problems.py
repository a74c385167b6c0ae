"""A pack's problems as plain data, and the checks that need only its difficulty figures."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from statistics import fmean

from solver_core.model import (
    KEYS,
    AcceptedProblem,
    Cell,
    Character,
    Level,
    LevelAnalysis,
    Mark,
    MarkRule,
    Pack,
    Rect,
    Status,
    TargetCurve,
)
from solver_core.phrasing import beatable_difficulty, listed, percent

SPIKE_HEIGHT = 0.2
"""A level is a spike if it is this much harder than both its neighbours."""
_CHECKPOINT_PLACE = re.compile(r" \(column \d+, row \d+\)")
"""Older packs hold accepted problems of checkpoints without it."""


class ProblemKind(StrEnum):
    INCOMPLETE = "incomplete"
    UNBEATABLE = "unbeatable"
    TOO_LARGE = "too_large"
    REQUIRED = "required"
    SECRET = "secret"
    CLOSED = "closed"
    STRANDED = "stranded"
    MARGINAL = "marginal"
    ROOM = "room"
    TRAP = "trap"
    SKIPPED_KEY = "skipped_key"
    CHECKPOINT = "checkpoint"
    PORTAL = "portal"
    UNREACHABLE = "unreachable"
    GAP = "gap"
    SPIKE = "spike"
    OFF_TARGET = "off_target"


STATUS_KINDS = frozenset((ProblemKind.INCOMPLETE, ProblemKind.UNBEATABLE, ProblemKind.TOO_LARGE))
"""A status that is not ok."""
MARK_KINDS = frozenset((ProblemKind.REQUIRED, ProblemKind.SECRET, ProblemKind.CLOSED))
"""A mark is broken. Each is named as its rule."""
INTENT_KINDS = MARK_KINDS | {ProblemKind.SKIPPED_KEY}
ERROR_KINDS = STATUS_KINDS | MARK_KINDS | {ProblemKind.STRANDED}
"""The other kinds are warnings."""
FIGURE_KINDS = frozenset((ProblemKind.GAP, ProblemKind.SPIKE, ProblemKind.OFF_TARGET))
ALL_KINDS = frozenset(ProblemKind)


@dataclass(frozen=True, slots=True)
class Problem:
    kind: ProblemKind
    level_id: str
    text: str
    """One plain sentence, without the level's name."""
    characters: tuple[str, ...] = ()
    """The ids of the characters affected. Empty if the problem is with the whole level."""
    place: Rect | None = None
    route: tuple[Cell, ...] = field(default=(), compare=False)
    """A play of the first of those characters that shows the problem: its place after each tick."""

    @property
    def is_error(self) -> bool:
        return self.kind in ERROR_KINDS

    def matches(self, accepted: AcceptedProblem) -> bool:
        return self.kind == accepted.kind and any(
            map(accepted.is_said_by, (self.text, _CHECKPOINT_PLACE.sub("", self.text)))
        )

    def accepted_in(self, level: Level) -> AcceptedProblem | None:
        return next(filter(self.matches, level.accepted), None)


@dataclass(frozen=True, slots=True)
class Fault:
    """One character's problem. Those of several that are equal become one problem."""

    kind: ProblemKind
    place: Rect
    text: str
    """A sentence, with `{who}` for the names and `{s}` for the ending of a verb."""
    route: tuple[Cell, ...] = field(default=(), compare=False)

    def said_of(self, characters: Sequence[Character]) -> str:
        names = listed(character.label for character in characters)
        return self.text.format(who=names, s="s" * (len(characters) == 1))


class MarkState(Enum):
    HOLDS = auto()
    BROKEN = auto()
    ACCEPTED = auto()
    UNPROVED = auto()
    """It is about nobody, or about a character that was not analysed or has no win to judge by."""


def subjects_of(mark: Mark, level: Level, characters: Sequence[Character]) -> list[Character]:
    """Those that it is checked for."""
    return [each for each in characters if mark.concerns(each.id) and level.is_meant_for(each.id)]


def mark_state(
    mark: Mark, level: Level, characters: Sequence[Character], problems: Sequence[Problem]
) -> MarkState | None:
    """From all the problems of its level. None for a note."""
    if mark.rule is MarkRule.NOTE:
        return None
    if not subjects_of(mark, level, characters):
        return MarkState.UNPROVED
    own = [it for it in problems if any(map(mark.concerns, it.characters))]
    if broken := [it for it in own if (it.kind.value, it.place) == (mark.rule.value, mark.area)]:
        is_accepted = all(problem.accepted_in(level) for problem in broken)
        return MarkState.ACCEPTED if is_accepted else MarkState.BROKEN
    doubts = (
        STATUS_KINDS - {ProblemKind.UNBEATABLE} if mark.rule is MarkRule.CLOSED else STATUS_KINDS
    )
    return MarkState.UNPROVED if any(it.kind in doubts for it in own) else MarkState.HOLDS


def can_have(level: Level, kind: ProblemKind) -> bool:
    """False if the level has none of the things that this kind of problem is about."""
    needs = {
        ProblemKind.STRANDED: level.checkpoints,
        ProblemKind.CHECKPOINT: level.checkpoints,
        ProblemKind.PORTAL: level.portals,
        ProblemKind.ROOM: level.rooms,
    }
    if kind is ProblemKind.SKIPPED_KEY:
        return any(key in row for key in KEYS for row in level.rows)
    if kind in MARK_KINDS:
        return any(mark.rule.value == kind.value for mark in level.marks)
    return bool(needs.get(kind, True))


def figure_problems(
    pack: Pack, analyses: Mapping[str, LevelAnalysis | None], slip: float
) -> list[Problem]:
    """Gaps between characters, spikes in the curve, and levels outside the target band.

    A level whose figures are missing, or that some character cannot win, is skipped.
    """
    rated = [
        (position, level, difficulties)
        for position, level in enumerate(pack.levels)
        if (difficulties := _difficulties(analyses.get(level.id), slip))
    ]
    means = [fmean(difficulties.values()) for _, _, difficulties in rated]
    wanted = pack.target.targets(len(pack.levels)) if pack.target else []
    problems: list[Problem] = []
    for index, (position, level, difficulties) in enumerate(rated):
        problems += _gap(pack, level, difficulties)
        misses = pack.target and list(
            _off_target(pack, pack.target, level, difficulties, wanted[position])
        )
        beside = means[max(index - 1, 0) : index] + means[index + 1 : index + 2]
        if not pack.target or misses:  # A peak that the target asks for is not a spike.
            problems += _spike(level, means[index], beside)
        problems += misses or []
    return problems


def _difficulties(analysis: LevelAnalysis | None, slip: float) -> dict[str, float]:
    """By the id of each character that the level is meant for. Empty unless all can win."""
    if analysis is None or not (known := analysis.difficulties(slip)):
        return {}
    if any(analysis.results[id_].status is not Status.OK for id_ in analysis.meant_for):
        return {}
    return dict(zip(analysis.meant_for, known, strict=True))


def _gap(pack: Pack, level: Level, difficulties: Mapping[str, float]) -> Iterator[Problem]:
    """A difference that the target's offsets ask for does not count as a gap."""
    offsets = pack.target.offsets if pack.target else {}
    excess = {id_: value - offsets.get(id_, 0) for id_, value in difficulties.items()}
    hardest, easiest = max(excess, key=excess.__getitem__), min(excess, key=excess.__getitem__)
    if excess[hardest] - excess[easiest] > pack.gap_limit:
        high, low = (
            f"{beatable_difficulty(difficulties[id_])} for {pack.character(id_).label}"
            for id_ in (hardest, easiest)
        )
        text = (
            f"Difficulty is {high} and {low}: "
            f"{'further from their targets' if offsets else 'further apart'} than the limit of "
            f"{pack.gap_limit * 100:g} points."
        )
        yield Problem(ProblemKind.GAP, level.id, text, (hardest, easiest))


def _spike(level: Level, difficulty: float, beside: Sequence[float]) -> Iterator[Problem]:
    if beside and difficulty - max(beside) > SPIKE_HEIGHT:
        own, *around = map(beatable_difficulty, (difficulty, *beside))
        text = f"A spike in the curve: difficulty {own}, next to {listed(around)}."
        yield Problem(ProblemKind.SPIKE, level.id, text)


def _off_target(
    pack: Pack, curve: TargetCurve, level: Level, difficulties: Mapping[str, float], wanted: float
) -> Iterator[Problem]:
    """The level's mean against the curve, and each character with an offset against its own."""
    targets = {id_: min(max(wanted + curve.offsets.get(id_, 0), 0), 1) for id_ in difficulties}
    checks = [("", fmean(difficulties.values()), fmean(targets.values()))]
    checks += [(id_, difficulties[id_], targets[id_]) for id_ in targets if curve.offsets.get(id_)]
    for id_, difficulty, target in checks:
        if abs(difficulty - target) > curve.tolerance:
            whom = f" for {pack.character(id_).label}" if id_ else ""
            text = (
                f"Too {'hard' if difficulty > target else 'easy'}{whom}: difficulty "
                f"{beatable_difficulty(difficulty)}, "
                f"target {percent(target)} ± {curve.tolerance * 100:g}."
            )
            yield Problem(ProblemKind.OFF_TARGET, level.id, text, (id_,) if id_ else ())
