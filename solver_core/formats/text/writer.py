"""A level as a text grid in the `leapcount` legend."""

from solver_core.model import Level, Spring, Tile

_START, _WALKER, _SPIKY_WALKER = "S", "E", "Y"


def grid_text(level: Level) -> str:
    """The rows, with the start and the enemies marked where their cells are empty."""
    letters = {enemy.at: _SPIKY_WALKER if enemy.spiky else _WALKER for enemy in level.enemies}
    if level.start is not None:
        letters[level.start] = _START
    rows = [list(row) for row in level.rows]
    for (x, y), letter in letters.items():
        if rows[y][x] == Tile.EMPTY:
            rows[y][x] = letter
    return "".join("".join(row) + "\n" for row in rows)


def left_out(level: Level) -> list[str]:
    """The settings that affect the level's figures but cannot be written in a grid."""
    start_is_covered = level.start is not None and level.tile(level.start) is not Tile.EMPTY
    present = {
        "the enemies' routes and speeds": bool(level.enemies),
        "enemies inside tiles": any(
            level.tile(enemy.at) is not Tile.EMPTY for enemy in level.enemies
        ),
        "the size of large enemies": any(enemy.size != (1, 1) for enemy in level.enemies),
        "lifts": bool(level.lifts),
        "portals": bool(level.portals),
        "the heights of springs": any(it.height != Spring.height for it in level.springs),
        "checkpoints": bool(level.checkpoints),
        "a start inside a tile": start_is_covered,
        "per-character starts": bool(level.starts),
        "the ceiling": level.ceiling,
        "the budget": level.moves is not None,
        "which characters a level is meant for": level.characters is not None,
    }
    return [what for what, has in present.items() if has]
