"""Segments built round something to use: a ladder, a spring, a key, a heart or a checkpoint."""

from solver_core.design.generate.patch import Patch
from solver_core.design.generate.settings import Ingredient
from solver_core.model import DOORS, KEYS, Checkpoint, Tile


def towers(patch: Patch, intensity: int) -> None:
    """A ladder up a cliff. Intensity splits the cliff in two, with a jump between."""
    top = patch.cliff_height()
    cliff = range(2, patch.width - 2)
    patch.ground(cliff, top)
    patch.fill([1], range(top), Tile.LADDER)
    if patch.limits.can_turn and patch.random.random() < 0.5:
        patch.fill([patch.width - 2], range(top), Tile.LADDER)
    elif patch.has(Ingredient.STEPS):
        patch.ground([patch.width - 2], top // 2)
    ravine = cliff[2:-2]
    leap = min(patch.limits.pit_width(intensity), len(ravine))
    if patch.can_dig and patch.has(Ingredient.PLATFORMS) and len(ravine) > leap + 1:
        patch.chasm(ravine)
        patch.fill(ravine[: len(ravine) - leap], [top - 1], Tile.PLATFORM)
        patch.coins(ravine[: len(ravine) - leap], top)
    elif leap:
        patch.chasm(patch.centred(leap), top)
        patch.arc(patch.centred(leap), top)
    else:
        patch.coins(cliff[1:-1], top)


def spring(patch: Patch, intensity: int) -> None:
    """A spring that throws the player over a wall, or up to a perch and across a hazard."""
    patch.put(2, -1, Tile.SPRING)
    for y in range(2, min(patch.sky - 1, 7), 2):
        patch.coins([2], y)
    top = patch.cliff_height()
    landing = range(5, min(5 + patch.random.randint(2, 4), patch.width - 1))
    perch = patch.has(Ingredient.PLATFORMS) and patch.random.random() < 0.5
    if perch or not patch.limits.can_turn:
        if patch.has(Ingredient.PLATFORMS):
            patch.fill(range(4, landing.stop + 1), [top - 1], Tile.PLATFORM)
            patch.coins(range(4, landing.stop + 1), top)
        hazard = range(4, min(4 + intensity + (intensity > 0), patch.width - 1))
    else:
        patch.ground(landing, top)
        patch.coins(landing, top)
        if patch.has(Ingredient.STEPS):
            for x in range(landing.stop, patch.width - 1):
                patch.ground([x], max(top - 2 * ((x - landing.stop) // 2 + 1), 0))
        hazard = range(5 - min(intensity, 2), 5)
    if intensity > 2:
        patch.chasm(hazard)
    else:
        patch.trench(hazard)


def vault(patch: Patch, intensity: int) -> None:
    """A gate that reaches the roof, and its key on a ledge before it."""
    used = _keys_so_far(patch)
    key, door = next(pair for pair in zip(KEYS, DOORS, strict=True) if pair[0] not in used)
    gate = patch.width - 3
    limits = patch.limits
    can_fetch_key = limits.wall and limits.can_turn
    doorway = limits.body + 1 if can_fetch_key else limits.body
    patch.fill([gate - 1, gate, gate + 1], range(doorway, patch.sky), Tile.SOLID)
    patch.fill([gate - 2, gate + 2], range(max(patch.sky - 2, doorway), patch.sky), Tile.SOLID)
    patch.fill([gate], range(doorway), door)
    if not can_fetch_key:
        patch.put(gate - 1, 0, key)  # In the passage, where nobody can miss it.
        return
    step = min(limits.wall, 3)
    if limits.has(Ingredient.PLATFORMS) and step > 1:
        lower, upper = range(gate - 5, gate - 2), range(1, 4)
        patch.fill(lower, [step - 1], Tile.PLATFORM)
        patch.coins(lower[1:], step)
        patch.fill(upper, [2 * step - 1], Tile.PLATFORM)
        patch.put(upper[1], 2 * step, key)
    else:
        patch.ground(range(1, 3), 1)
        patch.put(2, 2, key)
    bed = range(3, 3 + limits.bed_width((intensity + 1) // 2))
    if intensity % 2:
        patch.trench(bed)
    else:
        patch.spikes(bed)


def shrine(patch: Patch, intensity: int) -> None:
    """A heart on the way, under an arch of coins."""
    middle = patch.centred(1)
    patch.put(middle.start, 0, Tile.HEART)
    patch.arc(middle)


def camp(patch: Patch, intensity: int) -> None:
    """A checkpoint on level ground. Every gate before it was passed with its key."""
    x = (patch.width - patch.limits.body_width) // 2
    at = patch.corner(x, 0, patch.limits.body_width)
    patch.entities.append(Checkpoint(at, _keys_so_far(patch)))


def _keys_so_far(patch: Patch) -> str:
    return "".join(key for key in KEYS if any(key in row for row in patch.grid))
