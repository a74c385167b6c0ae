"""Stretches shaped from the ground itself."""

from itertools import pairwise

from solver_core.design.generate.patch import Patch
from solver_core.design.generate.settings import Ingredient


def meadow(patch: Patch, heat: int) -> None:
    """A rest: open ground, perhaps with a low knoll."""
    middle = patch.centred(patch.random.randint(3, 5))
    knoll = patch.kit.has(Ingredient.STEPS) and patch.width > 6 and patch.random.random() < 0.6
    if knoll and patch.sky > patch.kit.body + 1:
        patch.ground(middle, 1)
    if patch.width > 4:
        patch.coins(middle[1:-1] if len(middle) == 5 else middle, patch.surface(middle.start))


def gaps(patch: Patch, heat: int) -> None:
    """Pits between islands, which may rise toward the middle."""
    between, most = patch.random.randint(2, 4), patch.random.randint(2, 3)
    rises = patch.random.random() < 0.5 and patch.kit.has(Ingredient.STEPS)
    pits = patch.spaced(patch.kit.pit_width(heat) or 3, between, most)
    for before, after in pairwise(pits):
        patch.ground(range(before.stop, after.start), int(rises))
    for pit in pits:
        if heat:
            patch.chasm(pit)
        else:
            patch.ground(pit, max(-1, 1 - patch.depth))
    if not heat:
        for pit in pits:
            patch.coins(pit, patch.surface(pit.start))
    elif len(pits) == 1:
        patch.arc(pits[0])
    else:
        for pit in pits:
            patch.coins(pit, 2)


def spike_beds(patch: Patch, heat: int) -> None:
    """Spikes in a rhythm: sunk into the floor when mild, lying on it when not."""
    between = patch.random.randint(3, 4) - (heat > 3)
    if heat < 2:
        beds = patch.spaced(patch.kit.pit_width(2), between, most=heat + 1)
        for bed in beds:
            patch.trench(bed)
    else:
        beds = patch.spaced(patch.kit.bed_width(heat - 1), between, most=heat - 1)
        for bed in beds:
            patch.spikes(bed)
    if len(beds) == 1:
        patch.arc(beds[0])
    else:
        for bed in beds:
            patch.coins(bed, 2)


def steps(patch: Patch, heat: int) -> None:
    """A stepped hill. Heat cleaves its summit, first with spikes and then with a pit."""
    tread = 2 if patch.width > 10 and patch.random.random() < 0.6 else 1
    riser = min(tread, patch.kit.wall) if patch.random.random() < 0.5 else 1
    cleft = patch.centred(patch.kit.pit_width(2 if heat < 3 else heat - 1)) if heat else range(0)
    summit = max(len(cleft) + 4, 3)
    treads = max((len(patch.inside) - summit) // (2 * tread) + 1, 1)
    top = min(treads * riser, patch.random.randint(3, 5), patch.sky - patch.kit.body - 2)
    for x in patch.inside:
        from_edge = min(x - 1, patch.width - 2 - x)
        patch.ground([x], min((from_edge // tread + 1) * riser, top))
    if heat == 1 or (heat and not patch.can_dig):
        patch.trench(cleft, top)
    elif heat:
        patch.chasm(cleft)
    if cleft:
        patch.arc(cleft, top)
    else:
        patch.coins([x for x in patch.inside if patch.surface(x) == top][:5], top)


def pillars(patch: Patch, heat: int) -> None:
    """Posts to hop along. Between them is floor, then spikes, then nothing."""
    between = patch.kit.pit_width((3, 2, 3, 2, 3)[heat])
    posts = patch.spaced(2, min(between, len(patch.inside) - 4), most=4)
    step = min(patch.kit.wall, 3, patch.sky - patch.kit.body - 2)
    # Whoever falls between two posts must be able to climb out.
    grows = heat > 2 and patch.can_dig and patch.random.random() < 0.7
    for index, post in enumerate(posts):
        top = step + index if grows else max(step - (index + patch.random.randint(0, 1)) % 2, 1)
        patch.ground(post, top)
        patch.coins(post, top)
    for before, after in pairwise(posts):
        hollow = range(before.stop, after.start)
        if heat > 2:
            patch.chasm(hollow)
        elif heat:
            patch.spikes(hollow)
