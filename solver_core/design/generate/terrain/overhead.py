"""Segments with something above the floor: platforms, roofs and bricks."""

from itertools import pairwise

from solver_core.design.generate.patch import Patch
from solver_core.design.generate.settings import Ingredient
from solver_core.model import Tile


def bridge(patch: Patch, intensity: int) -> None:
    """Platforms across a chasm: one deck at intensity 0, and then ever wider gaps."""
    gap = patch.limits.pit_width(intensity)
    if not gap:
        patch.chasm(patch.inside)
        patch.fill(patch.inside, [-1], Tile.PLATFORM)
        upper = patch.centred(len(patch.inside) - 4)
        if patch.limits.wall > 1 and patch.random.random() < 0.6:
            patch.fill(upper, [1], Tile.PLATFORM)
            patch.coins(upper, 2)
        else:
            patch.coins(upper, 0)
        return
    length = patch.random.randint(2, 4)
    gap = min(gap, (len(patch.inside) - 2) // 2)
    length = min(length, len(patch.inside) - 2 * gap)
    count = (len(patch.inside) - gap) // (length + gap)
    span = patch.centred(count * (length + gap) + gap)
    patch.chasm(span)
    for index in range(count):
        start = span.start + gap + index * (length + gap)
        y = min(index, count - 1 - index) + (count > 1 and index % 2 == 1 and patch.limits.wall > 1)
        y = (min(y, 2) if patch.can_dig else 0) - (gap == patch.limits.gap and patch.can_dig)
        patch.fill(range(start, start + length), [y], Tile.PLATFORM)
        patch.coins(range(start, start + length), y + 1)


def high_road(patch: Patch, intensity: int) -> None:
    """Two routes: tiers of platforms for good jumpers, over a floor that grows dangerous."""
    tier = min(max(patch.limits.wall, 2), 3, patch.limits.best_wall)
    length = 3 if patch.width < 12 else 4
    left, right = range(1, 1 + length), range(patch.width - 1 - length, patch.width - 1)
    crown = patch.centred(max(len(patch.inside) - 2 * length + 2, 3))
    if patch.random.random() < 0.5:
        decks = [(left, 1), (crown, 2), (right, 1)]
    else:
        decks = [(left, 1), (patch.centred(length), 2), (right, 3)]
    decks = [(xs, tiers * tier) for xs, tiers in decks if tiers * tier < patch.sky - 1]
    for xs, y in decks:
        patch.fill(xs, [y - 1], Tile.PLATFORM)
    if decks:
        patch.coins(*max(decks, key=lambda deck: deck[1]))
    if intensity:
        below = patch.centred(min(2 * intensity - 1, len(patch.inside) - 2 * length + 2))
        if patch.has(Ingredient.SPIKES) and intensity < 4:
            patch.spikes(below)
        else:
            patch.chasm(below)


def cave(patch: Patch, intensity: int) -> None:
    """Rock that hangs from the top of the level, lowest in the middle."""
    clearance = patch.limits.body + patch.random.randint(2, 3)
    slope = patch.random.choice((1, 2))
    ragged = [0] * patch.width
    for x in range(patch.random.randint(2, 4), patch.width - 3, 4):
        ragged[x] = ragged[x + 1] = 1
    for x in patch.columns:
        from_edge = min(x, patch.width - 1 - x)
        flare = max(3 - from_edge, 0) ** 2 * slope // 2 + (from_edge < 3)
        bottom = min(clearance + (flare or ragged[x]), patch.sky - 1)
        patch.fill([x], range(bottom, patch.sky), Tile.SOLID)
    _floor_hazards(patch, intensity)


def low_pass(patch: Patch, intensity: int) -> None:
    """Pits under a roof so low that a high jump is no help, which is hard on everyone."""
    rock = patch.inside
    roof = patch.limits.body + patch.random.randint(1, 2)
    patch.overhang(rock, roof + 1)
    patch.fill(rock[1:-1], [roof], Tile.SOLID)
    width = patch.limits.pit_width((intensity + 3) // 2)
    pits = patch.spaced(width, patch.random.randint(2, 3), most=2 - intensity % 2)
    for pit in pits if intensity else ():
        patch.chasm(pit)
    patch.coins([x for x in rock[1:-1:2] if patch.surface(x) == 0], 0)


def tunnel(patch: Patch, intensity: int) -> None:
    """A passage under a mountain. Spikes on its roof punish high jumps, and spare low ones.

    It may have a floor of bricks, which gives characters that smash a safe route.
    """
    limits, rock = patch.limits, patch.inside
    deck = 0
    if limits.has(Ingredient.BRICKS) and limits.wall >= limits.body and patch.random.random() < 0.4:
        deck = limits.body
        patch.fill(rock, range(deck), Tile.BRICK)
    roof = min(deck + limits.body + 3, patch.sky - 1)
    for x in patch.columns:
        from_edge = min(x, patch.width - 1 - x)
        bottom = roof + (4, 1, 0)[min(from_edge, 2)]
        patch.fill([x], range(min(bottom, patch.sky - 1), patch.sky), Tile.SOLID)
    _passage_hazards(patch, intensity, deck, roof)


def thorn_rock(patch: Patch, intensity: int) -> None:
    """A tunnel's hazards under open sky: a floating slab, with spikes on top to bar that way."""
    slab, roof = patch.inside, patch.limits.body + 3
    is_brick = patch.has(Ingredient.BRICKS) and patch.random.random() < 0.4
    patch.fill(slab[1:-1], [roof], Tile.BRICK if is_brick else Tile.SOLID)
    patch.fill(slab, [roof + 1], Tile.BRICK if is_brick else Tile.SOLID)
    if intensity:
        patch.spikes(slab, roof + 2)
    _passage_hazards(patch, intensity, 0, roof)


def _passage_hazards(patch: Patch, intensity: int, floor: int, roof: int) -> None:
    under = patch.inside[1:-1]
    if intensity % 2 or not patch.limits.wall:
        patch.spikes(patch.centred(min(2 * intensity + patch.width % 2, len(under))), roof - 1)
    elif intensity:
        # Staggered, so that there is always room to jump.
        patch.spikes(under[:1] if intensity == 2 else (under[0], under[-1]), floor)
        patch.spikes(under[3:] if intensity == 2 else under[3:-3], roof - 1)
    patch.coins(under[2:-1:2], floor)


def island(patch: Patch, intensity: int) -> None:
    """A floating rock: a roof to those below, and a safe way over for those who get onto it."""
    under = patch.limits.body + 2
    rock = range(3, patch.width - 1)
    top = under + 2
    patch.fill(rock, [top - 1], Tile.SOLID)
    patch.fill(rock[1:-1], [top - 2], Tile.SOLID)
    if patch.has(Ingredient.LADDERS) and patch.random.random() < 0.5:
        patch.fill([2], range(top), Tile.LADDER)
    elif patch.has(Ingredient.PLATFORMS):
        patch.fill([1, 2], [top - 3], Tile.PLATFORM)
    patch.coins(rock[1:-1], top)
    hazard = rock[(len(rock) - 1) // 2 :][: patch.limits.pit_width(min(intensity, 2))]
    if intensity > 2 and patch.can_dig:
        patch.chasm(hazard)
    elif intensity > 1:
        patch.spikes(hazard)
    elif intensity:
        patch.trench(hazard)


def brick_rows(patch: Patch, intensity: int) -> None:
    """Rows of brick overhead, with coins on the highest."""
    low = max(min(patch.limits.best_wall, 4) - 1, patch.limits.body + 1)
    row = patch.centred(len(patch.inside) - patch.random.choice((2, 4)))
    patch.fill(row, [low], Tile.BRICK)
    if len(row) > 4 and low + 5 < patch.sky and patch.random.random() < 0.6:
        patch.fill(row[2:-1], [low + 3], Tile.BRICK)
        patch.coins(row[2:-1], low + 4)
    else:
        patch.coins(row, low + 1)
    _floor_hazards(patch, intensity)


def brick_mound(patch: Patch, intensity: int) -> None:
    """Characters that smash walk through. The others go over, where the spikes are."""
    step = min(patch.limits.wall, 2)
    base = patch.centred(len(patch.inside) - patch.random.choice((0, 2)))
    patch.fill(base, range(step), Tile.BRICK)
    deck, top = base, step
    if len(base) > 7 and patch.sky > 2 * step + patch.limits.body + 2:
        deck, top = base[1:-1], step + patch.random.randint(1, step)
        patch.fill(deck, range(step, top), Tile.BRICK)
    if not intensity:
        patch.coins(deck[1:-1], top)
        return
    length = min((intensity + 1) // 2 + (intensity > 3), max(len(deck) - 2, 1))
    bed = deck[(len(deck) - length) // 2 :][:length]
    if intensity == 1 and top > patch.limits.body + 1 and patch.has(Ingredient.SPIKES):
        patch.spikes(bed, top - 1)
    else:
        patch.spikes(bed, top)
    patch.arc(bed, top)


def _floor_hazards(patch: Patch, intensity: int) -> None:
    """Hazards that are small enough to jump under something low."""
    if not intensity or not patch.limits.gap:
        patch.coins(patch.centred(3 + (patch.width + 1) % 2), 0)
        return
    width = patch.limits.pit_width(1 if intensity in (1, 3) else 2)
    spots = patch.spaced(width, 4, most=1 + (intensity > 2))
    digs = patch.can_dig and (patch.random.random() < 0.3 or not patch.has(Ingredient.SPIKES))
    for spot in spots:
        if digs:
            patch.chasm(spot)
        elif len(spot) > 1:
            patch.trench(spot)
        else:
            patch.spikes(spot)
    for before, after in pairwise(spots):
        patch.coins(range(before.stop + 1, after.start - 1), 0)
