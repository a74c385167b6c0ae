"""Segments built round something that moves: a lift, or enemies."""

from dataclasses import replace

from solver_core.design.generate.patch import Patch
from solver_core.design.generate.settings import Ingredient, Species
from solver_core.model import Enemy, Lift, Tile

_LIFT_SPEED = 5
"""The same for all, so that neighbouring lifts share a short cycle and stay cheap to analyse."""


def hoist(patch: Patch, intensity: int) -> None:
    """A lift up a cliff. It starts from firm ground, and with any intensity from a pit."""
    top = patch.cliff_height()
    width = 3 if intensity < 3 else 2
    shaft = range(1, 1 + width + min(patch.limits.pit_width(intensity), 3))
    cliff = range(shaft.stop, patch.width - 1)
    for x in cliff:
        from_end = cliff[-1] - x
        steps_down = from_end < len(cliff) - 2 and patch.has(Ingredient.STEPS)
        patch.ground([x], min(top, 2 * from_end + 2) if steps_down else top)
    if intensity:
        patch.chasm(shaft)
    x = shaft.start + (len(shaft) - width) // 2
    ends = patch.corner(x, 0, width), patch.corner(x, top - 1, width)
    patch.entities.append(Lift(*ends, _LIFT_SPEED, width=width, wait=1))
    patch.coins(cliff[:2], top)


def ferry(patch: Patch, intensity: int) -> None:
    """A lift across a chasm. Intensity narrows it, and brings down a roof that bars long jumps."""
    width = (4, 3, 3, 2, 2)[intensity]
    span = patch.inside
    if intensity:
        patch.chasm(span)
    else:
        patch.ground(span, max(-1, 1 - patch.depth))
    y = -1 if intensity and patch.can_dig else 0
    if intensity in (2, 4) and patch.has(Ingredient.ROOFS):
        patch.overhang(span[1:-1], y + patch.limits.body + 2)
    ends = patch.corner(span.start, y, width), patch.corner(span.stop - width, y, width)
    patch.entities.append(Lift(*ends, _LIFT_SPEED, width=width, wait=1))
    patch.coins(span[2:-2:2], y + 1)


def saws(patch: Patch, intensity: int) -> None:
    """Saws circle a floating slab. At intensity 0 there is one, too high to hit by mistake."""
    low = patch.limits.body + 1 + (not intensity)
    slab = patch.centred(len(patch.inside) - 2 if intensity else 3)
    patch.fill(slab, [low + 1], Tile.SOLID)
    left, right = slab.start - 1, slab.stop
    corners = [(right, low), (left, low), (left, low + 2), (right, low + 2)]
    at, *via, to = (patch.cell(*corner) for corner in corners)
    saw = Enemy(at, to, 4 + 2 * (intensity > 2), True, via=tuple(via), repeat="loop")
    _in_procession(patch, saw, max(saw.period * (intensity + 1) // 14, 1) if intensity else 1)
    patch.coins(slab[1:-1] or slab, 0)


def cannons(patch: Patch, intensity: int) -> None:
    """Shots fly at the player from rock overhead, and with more intensity along the floor too."""
    body, muzzle = patch.limits.body, patch.width - 4
    high = body + 1 + (not intensity)
    patch.overhang(range(muzzle + 1, muzzle + 3), high)
    if intensity and patch.has(Ingredient.ROOFS):
        patch.overhang(range(2, muzzle + 1), high + 1 + patch.random.randint(0, 1))
    shot = Enemy(patch.cell(muzzle, high), patch.cell(1, high), 6, repeat="restart")
    _in_procession(patch, shot, (1, 1, 2, 2, 3)[intensity])
    if intensity in (1, 3, 4):
        patch.ground([muzzle + 1], 1)
        low = replace(shot, at=patch.cell(muzzle, 0), to=patch.cell(1, 0), offset=muzzle // 2)
        _in_procession(patch, low, 1 + (intensity > 3))
    patch.coins(range(2, muzzle, 2), 1)


def crushers(patch: Patch, intensity: int) -> None:
    """Blocks that wait in the roof and drop. At intensity 0 one stops short of the floor."""
    roof = patch.limits.body + 2 + (not intensity)
    patch.overhang(patch.inside, roof)
    bays = patch.spaced(2, 1 + (intensity < 3), most=(1, 1, 2, 3, 4)[intensity])
    for number, bay in enumerate(bays):
        patch.fill(bay, [roof], Tile.EMPTY)
        at, to = (patch.corner(bay.start, y, 2) for y in (roof, 0 if intensity else roof - 1))
        crusher = Enemy(at, to, 4 + intensity, True, width=2, wait=2, offset=3 * number)
        patch.entities.append(crusher)
    patch.coins([x for bay in bays for x in bay], 0)


def roost(patch: Patch, intensity: int) -> None:
    """A row of flyers under a rock, just where a careless jump ends."""
    high = patch.limits.body + 1
    if patch.has(Ingredient.ROOFS):
        patch.overhang(patch.inside, high + 2)
        patch.fill(patch.inside[1:-1], [high + 1], Tile.SOLID)
    beats = patch.spaced(3 if intensity < 3 else 2, 0, most=(0, 2, 3, 4, 6)[intensity])
    for beat in beats:
        ends = patch.cell(beat.start, high), patch.cell(beat[-1], high)
        patch.entities.append(Enemy(*ends, patch.limits.enemy_speed))
    if intensity > 3 and patch.has(Species.WALKERS):
        ends = patch.cell(patch.width - 3, 0), patch.cell(2, 0)
        patch.entities.append(Enemy(*ends, patch.limits.enemy_speed))
    else:
        patch.coins(patch.inside[2:-1:2], 0)


def _in_procession(patch: Patch, enemy: Enemy, count: int) -> None:
    """Copies of the enemy, evenly spread along its cycle."""
    offsets = (enemy.offset + enemy.period * number // count for number in range(count))
    patch.entities.extend(replace(enemy, offset=offset) for offset in offsets)
