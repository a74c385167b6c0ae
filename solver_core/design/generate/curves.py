"""Ready-made target curves, and the order of levels that best follows one."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from solver_core.model.target import Point, TargetCurve

EASIEST, HARDEST = 0.05, 0.6
_LEVELS_PER_TOOTH = 5


def ramp(low: float, high: float, level_count: int) -> tuple[Point, ...]:
    return _scaled([(0, 0), (0.5, 0.5), (1, 1)], low, high)


def s_curve(low: float, high: float, level_count: int) -> tuple[Point, ...]:
    """A gentle start, a steep middle and a plateau."""
    return _scaled([(0, 0), (0.2, 0.05), (0.35, 0.2), (0.65, 0.8), (0.8, 0.95), (1, 1)], low, high)


def saw_tooth(low: float, high: float, level_count: int) -> tuple[Point, ...]:
    """Each climb ends higher than the last, and the level after it is a rest."""
    # Peaks and rests sit exactly on levels, or the levels would sample only the slopes.
    count = max(level_count, 4)
    teeth = min(max(round(count / _LEVELS_PER_TOOTH), 2), 8)
    shape: list[Point] = []
    for tooth in range(teeth):
        first, last = count * tooth // teeth, count * (tooth + 1) // teeth - 1
        rest, peak = tooth / (teeth + 1.5), (tooth + 2.5) / (teeth + 1.5)
        shape += [(first / (count - 1), rest), (last / (count - 1), peak)]
    return _scaled(shape, low, high)


PRESETS: dict[str, Callable[[float, float, int], tuple[Point, ...]]] = {
    "Ramp": ramp,
    "S-curve": s_curve,
    "Saw-tooth with rests": saw_tooth,
}


def reshaped(curve: TargetCurve | None, preset: str, level_count: int) -> TargetCurve:
    """A preset's shape, with the range, the tolerance and the offsets of `curve` if it has any."""
    heights = [difficulty for _, difficulty in curve.points] if curve else []
    low, high = (min(heights), max(heights)) if len(set(heights)) > 1 else (EASIEST, HARDEST)
    points = PRESETS[preset](low, high, level_count)
    return replace(curve, points=points) if curve else TargetCurve(points)


def through(difficulties: Sequence[float]) -> tuple[Point, ...]:
    """Points at even intervals."""
    last = max(len(difficulties) - 1, 1)
    return tuple((index / last, each) for index, each in enumerate(difficulties))


def order_to_fit(difficulties: Sequence[float], targets: Sequence[float]) -> list[int]:
    """For each place in the order of play, the index of the level that belongs there.

    Pairing the two by rank gives the least total distance, and the least worst one. Levels that
    share a target keep their order.
    """
    places = sorted(range(len(targets)), key=targets.__getitem__)
    levels = sorted(range(len(difficulties)), key=difficulties.__getitem__)
    by_target: dict[float, list[int]] = {}
    for place, level in zip(places, levels, strict=True):
        by_target.setdefault(targets[place], []).append(level)
    queues = {target: iter(sorted(group)) for target, group in by_target.items()}
    return [next(queues[target]) for target in targets]


def _scaled(shape: Sequence[Point], low: float, high: float) -> tuple[Point, ...]:
    return tuple((round(x, 4), round(low + (high - low) * y, 3)) for x, y in shape)
