"""Stretches with something above the floor: platforms, roofs and bricks."""

from itertools import pairwise

from solver_core.design.generate.patch import Patch
from solver_core.design.generate.settings import Ingredient
from solver_core.model import Tile


def bridge(patch: Patch, heat: int) -> None:
    """Platforms across a chasm: one deck when harmless, else ever fewer planks."""
    gap = patch.kit.pit_width(heat)
    if not gap:
        patch.chasm(patch.inside)
        patch.fill(patch.inside, [-1], Tile.PLATFORM)
        upper = patch.centred(len(patch.inside) - 4)
        if patch.kit.wall > 1 and patch.random.random() < 0.6:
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
        y = min(index, count - 1 - index) + (count > 1 and index % 2 == 1 and patch.kit.wall > 1)
        y = (min(y, 2) if patch.can_dig else 0) - (gap == patch.kit.gap and patch.can_dig)
        patch.fill(range(start, start + length), [y], Tile.PLATFORM)
        patch.coins(range(start, start + length), y + 1)


def high_road(patch: Patch, heat: int) -> None:
    """Two routes: tiers of platforms for good jumpers, over a floor that grows dangerous."""
    tier = min(max(patch.kit.wall, 2), 3, patch.kit.best_wall)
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
    if heat:
        below = patch.centred(min(2 * heat - 1, len(patch.inside) - 2 * length + 2))
        if patch.kit.has(Ingredient.SPIKES) and heat < 4:
            patch.spikes(below)
        else:
            patch.chasm(below)


def cave(patch: Patch, heat: int) -> None:
    """Rock that hangs from the top of the level, lowest in the middle."""
    clearance = patch.kit.body + patch.random.randint(2, 3)
    slope = patch.random.choice((1, 2))
    ragged = [0] * patch.width
    for x in range(patch.random.randint(2, 4), patch.width - 3, 4):
        ragged[x] = ragged[x + 1] = 1
    for x in patch.columns:
        from_edge = min(x, patch.width - 1 - x)
        flare = max(3 - from_edge, 0) ** 2 * slope // 2 + (from_edge < 3)
        bottom = min(clearance + (flare or ragged[x]), patch.sky - 1)
        patch.fill([x], range(bottom, patch.sky), Tile.SOLID)
    _floor_hazards(patch, heat)


def tunnel(patch: Patch, heat: int) -> None:
    """A passage under a mountain. Spikes on its roof punish high jumps, and spare low ones.

    It may have a floor of bricks, which gives whoever smashes a safe way of their own.
    """
    kit, rock = patch.kit, patch.inside
    deck = 0
    if kit.has(Ingredient.BRICKS) and kit.wall >= kit.body and patch.random.random() < 0.4:
        deck = kit.body
        patch.fill(rock, range(deck), Tile.BRICK)
    roof = min(deck + kit.body + 3, patch.sky - 1)
    for x in patch.columns:
        from_edge = min(x, patch.width - 1 - x)
        bottom = roof + (4, 1, 0)[min(from_edge, 2)]
        patch.fill([x], range(min(bottom, patch.sky - 1), patch.sky), Tile.SOLID)
    _gauntlet(patch, heat, deck, roof)


def thorn_rock(patch: Patch, heat: int) -> None:
    """A tunnel's hazards under open sky: a floating slab, with spikes on top to bar that way."""
    slab, roof = patch.inside, patch.kit.body + 3
    is_brick = patch.kit.has(Ingredient.BRICKS) and patch.random.random() < 0.4
    patch.fill(slab[1:-1], [roof], Tile.BRICK if is_brick else Tile.SOLID)
    patch.fill(slab, [roof + 1], Tile.BRICK if is_brick else Tile.SOLID)
    if heat:
        patch.spikes(slab, roof + 2)
    _gauntlet(patch, heat, 0, roof)


def _gauntlet(patch: Patch, heat: int, floor: int, roof: int) -> None:
    under = patch.inside[1:-1]
    if heat % 2 or not patch.kit.wall:
        patch.spikes(patch.centred(min(2 * heat + patch.width % 2, len(under))), roof - 1)
    elif heat:
        # Staggered, so that there is always room to jump.
        patch.spikes(under[:1] if heat == 2 else (under[0], under[-1]), floor)
        patch.spikes(under[3:] if heat == 2 else under[3:-3], roof - 1)
    patch.coins(under[2:-1:2], floor)


def island(patch: Patch, heat: int) -> None:
    """A floating rock: a roof to those below, and a safe way over for those who get onto it."""
    under = patch.kit.body + 2
    rock = range(3, patch.width - 1)
    top = under + 2
    patch.fill(rock, [top - 1], Tile.SOLID)
    patch.fill(rock[1:-1], [top - 2], Tile.SOLID)
    if patch.kit.has(Ingredient.LADDERS) and patch.random.random() < 0.5:
        patch.fill([2], range(top), Tile.LADDER)
    elif patch.kit.has(Ingredient.PLATFORMS):
        patch.fill([1, 2], [top - 3], Tile.PLATFORM)
    patch.coins(rock[1:-1], top)
    hazard = rock[(len(rock) - 1) // 2 :][: patch.kit.pit_width(min(heat, 2))]
    if heat > 2 and patch.can_dig:
        patch.chasm(hazard)
    elif heat > 1:
        patch.spikes(hazard)
    elif heat:
        patch.trench(hazard)


def brick_rows(patch: Patch, heat: int) -> None:
    """Lintels of brick overhead, with coins on the highest."""
    low = max(min(patch.kit.best_wall, 4) - 1, patch.kit.body + 1)
    row = patch.centred(len(patch.inside) - patch.random.choice((2, 4)))
    patch.fill(row, [low], Tile.BRICK)
    if len(row) > 4 and low + 5 < patch.sky and patch.random.random() < 0.6:
        patch.fill(row[2:-1], [low + 3], Tile.BRICK)
        patch.coins(row[2:-1], low + 4)
    else:
        patch.coins(row, low + 1)
    _floor_hazards(patch, heat)


def brick_mound(patch: Patch, heat: int) -> None:
    """Whoever smashes walks through. The others go over, where the spikes are."""
    step = min(patch.kit.wall, 2)
    base = patch.centred(len(patch.inside) - patch.random.choice((0, 2)))
    patch.fill(base, range(step), Tile.BRICK)
    deck, top = base, step
    if len(base) > 7 and patch.sky > 2 * step + patch.kit.body + 2:
        deck, top = base[1:-1], step + patch.random.randint(1, step)
        patch.fill(deck, range(step, top), Tile.BRICK)
    if not heat:
        patch.coins(deck[1:-1], top)
        return
    length = min((heat + 1) // 2 + (heat > 3), max(len(deck) - 2, 1))
    bed = deck[(len(deck) - length) // 2 :][:length]
    if heat == 1 and top > patch.kit.body + 1 and patch.kit.has(Ingredient.SPIKES):
        patch.spikes(bed, top - 1)
    else:
        patch.spikes(bed, top)
    patch.arc(bed, top)


def _floor_hazards(patch: Patch, heat: int) -> None:
    """Hazards that are small enough to jump under something low."""
    if not heat or not patch.kit.gap:
        patch.coins(patch.centred(3 + (patch.width + 1) % 2), 0)
        return
    spots = patch.spaced(patch.kit.pit_width(1 if heat in (1, 3) else 2), 4, most=1 + (heat > 2))
    digs = patch.can_dig and (patch.random.random() < 0.3 or not patch.kit.has(Ingredient.SPIKES))
    for spot in spots:
        if digs:
            patch.chasm(spot)
        elif len(spot) > 1:
            patch.trench(spot)
        else:
            patch.spikes(spot)
    for before, after in pairwise(spots):
        patch.coins(range(before.stop + 1, after.start - 1), 0)
