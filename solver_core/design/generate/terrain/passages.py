"""Segments with a wall that nobody gets over, and a way past it: under water, or by a portal."""

from solver_core.design.generate.patch import Patch
from solver_core.model import Portal, Tile


def pool(patch: Patch, intensity: int) -> None:
    """A basin, with rock down to the water so that one must dive. Intensity adds spikes."""
    limits = patch.limits
    if not limits.can_swim:
        _moats(patch, intensity)
        return
    bed = max(1 - patch.depth, -2)
    rim = max(bed + limits.body + 2 + (intensity in (1, 2)), 0)
    for x in patch.inside:
        from_edge = min(x, patch.width - 1 - x)
        patch.ground([x], min(from_edge * min(limits.wall, 2), rim))
    bank = 1 + -(-rim // min(limits.wall, 2))
    water = range(bank, patch.width - bank)
    patch.ground(water, bed)
    patch.fill(water, range(bed, rim), Tile.WATER)
    rock = water[limits.body_width + 1 : -limits.body_width - 1][: 2 + intensity]
    if rock:
        patch.overhang(rock, rim - (not intensity and limits.can_turn))
        patch.coins([water.start, water[-1]], rim + 1)
    if intensity:
        patch.spikes(water if intensity % 2 == 0 else rock, bed)


def _moats(patch: Patch, intensity: int) -> None:
    """Water that is narrow enough for those whom it harms to jump."""
    bed = max(-2, 1 - patch.depth)
    for moat in patch.spaced(patch.limits.pit_width(intensity + 1), 3, most=1 + intensity // 2):
        patch.ground(moat, bed)
        patch.fill(moat, range(bed, max(bed + 1, 0)), Tile.WATER)
        patch.coins(moat, 2)


def portal(patch: Patch, intensity: int) -> None:
    """A doorway before a wall, and its exit behind. Intensity puts a leap after, then before."""
    limits = patch.limits
    leap = min(limits.pit_width(intensity + 1), (patch.width - 7) // 2) if intensity else 0
    start = (patch.width - 2) // 2 - (leap // 2 if intensity < 3 else 0)
    wall = range(start, start + 2)
    patch.overhang(wall, 0)
    ledge = range(wall.stop, wall.stop + limits.body_width + (intensity < 4))
    top = patch.random.randint(1, min(3, limits.tallest_cliff(patch.sky))) if limits.wall else 0
    patch.ground(ledge, top)
    exit_ = patch.corner(ledge.start, top, limits.body_width)
    patch.entities.append(Portal(patch.cell(wall.start - 1, 0), exit_))
    after = range(ledge.stop, min(ledge.stop + leap, patch.width - 1))
    patch.chasm(after)
    patch.coins(after or range(ledge.stop, ledge.stop + 1), top + 1)
    before = range(max(wall.start - 2 - leap, 1), wall.start - 2)
    if intensity > 2:
        patch.chasm(before)
    else:
        patch.coins(range(wall.start - 3, wall.start - 1), 0)
