"""Segments shaped from the ground itself."""

from itertools import pairwise

from solver_core.design.generate.patch import Patch
from solver_core.design.generate.settings import Ingredient
from solver_core.model import Tile


def meadow(patch: Patch, intensity: int) -> None:
    """A rest: open ground, perhaps with a low knoll."""
    middle = patch.centred(patch.random.randint(3, 5))
    knoll = patch.has(Ingredient.STEPS) and patch.width > 6 and patch.random.random() < 0.6
    if knoll and patch.sky > patch.limits.body + 1:
        patch.ground(middle, 1)
        if patch.has(Ingredient.SLOPES):
            patch.fill([middle.start - 1, middle.stop], [0], Tile.SLOPE)
    if patch.width > 4:
        patch.coins(middle[1:-1] if len(middle) == 5 else middle, patch.surface(middle.start))


def hollow(patch: Patch, intensity: int) -> None:
    """A dip that keeps a walker out of the way of anyone who jumps it."""
    dip = patch.centred(3)
    if patch.depth > 1:
        patch.ground(dip, -1)
    patch.arc(dip)


def hill(patch: Patch, intensity: int) -> None:
    """Slopes up and down. Intensity opens a cleft at the top, which a runner comes on at speed."""
    width = min(patch.limits.pit_width(intensity), len(patch.inside) - 4)
    cleft = patch.centred(width)
    top = min(
        (len(patch.inside) - max(width + 2, 3)) // 2, patch.limits.tallest_cliff(patch.sky), 4
    )
    for x in patch.inside:
        from_edge = min(x - 1, patch.width - 2 - x)
        patch.ground([x], min(from_edge, top))
        if from_edge < top:
            patch.put(x, from_edge, Tile.SLOPE)
    if not cleft:
        patch.coins(patch.inside[top:-top], top)
        return
    if patch.has(Ingredient.SPIKES) and patch.random.random() < 0.3:
        patch.trench(cleft, top)
    else:
        patch.chasm(cleft, top)
    patch.arc(cleft, top)


def gaps(patch: Patch, intensity: int) -> None:
    """Pits between islands, which may rise toward the middle."""
    between, most = patch.random.randint(2, 4), patch.random.randint(2, 3)
    rises = patch.random.random() < 0.5 and patch.has(Ingredient.STEPS)
    pits = patch.spaced(patch.limits.pit_width(intensity) or 3, between, most)
    for before, after in pairwise(pits):
        patch.ground(range(before.stop, after.start), int(rises))
    for pit in pits:
        if intensity:
            patch.chasm(pit)
        else:
            patch.ground(pit, max(-1, 1 - patch.depth))
    if not intensity:
        for pit in pits:
            patch.coins(pit, patch.surface(pit.start))
    elif len(pits) == 1:
        patch.arc(pits[0])
    else:
        for pit in pits:
            patch.coins(pit, 2)


def spike_beds(patch: Patch, intensity: int) -> None:
    """Evenly spaced spikes: sunk into the floor at low intensity, lying on it at high."""
    between = patch.random.randint(3, 4) - (intensity > 3)
    if intensity < 2:
        beds = patch.spaced(patch.limits.pit_width(2), between, most=intensity + 1)
        for bed in beds:
            patch.trench(bed)
    else:
        beds = patch.spaced(patch.limits.bed_width(intensity - 1), between, most=intensity - 1)
        for bed in beds:
            patch.spikes(bed)
    if len(beds) == 1:
        patch.arc(beds[0])
    else:
        for bed in beds:
            patch.coins(bed, 2)


def steps(patch: Patch, intensity: int) -> None:
    """A stepped hill. Intensity splits its summit, first with spikes and then with a pit."""
    tread = 2 if patch.width > 10 and patch.random.random() < 0.6 else 1
    riser = min(tread, patch.limits.wall) if patch.random.random() < 0.5 else 1
    cleft_width = patch.limits.pit_width(max(intensity - 1, 2))
    cleft = patch.centred(cleft_width) if intensity else range(0)
    summit = max(len(cleft) + 4, 3)
    treads = max((len(patch.inside) - summit) // (2 * tread) + 1, 1)
    top = min(treads * riser, patch.random.randint(3, 5), patch.limits.tallest_cliff(patch.sky))
    for x in patch.inside:
        from_edge = min(x - 1, patch.width - 2 - x)
        patch.ground([x], min((from_edge // tread + 1) * riser, top))
    if intensity == 1 or (intensity and not patch.can_dig):
        patch.trench(cleft, top)
    elif intensity:
        patch.chasm(cleft)
    if cleft:
        patch.arc(cleft, top)
    else:
        patch.coins([x for x in patch.inside if patch.surface(x) == top][:5], top)


def pillars(patch: Patch, intensity: int) -> None:
    """Posts to hop along. As intensity rises, the floor between becomes spikes, then pits."""
    between = patch.limits.pit_width((3, 2, 3, 2, 3)[intensity])
    posts = patch.spaced(2, min(between, len(patch.inside) - 4), most=4)
    step = min(patch.limits.wall, 3, patch.limits.tallest_cliff(patch.sky))
    # Whoever falls between two posts must be able to climb out.
    grows = intensity > 2 and patch.can_dig and patch.random.random() < 0.7
    for index, post in enumerate(posts):
        top = step + index if grows else max(step - (index + patch.random.randint(0, 1)) % 2, 1)
        patch.ground(post, top)
        patch.coins(post, top)
    for before, after in pairwise(posts):
        hollow = range(before.stop, after.start)
        if intensity > 2:
            patch.chasm(hollow)
        elif intensity:
            patch.spikes(hollow)
