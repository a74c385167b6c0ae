"""Small levels for repairs: drawn, and random."""

from dataclasses import replace
from itertools import combinations

from solver_core.counting.solver import LevelSolver
from solver_core.model import Character, Enemy, Level, Rect, Spring, Status, Tile
from solver_core.runtime.job import Job
from tests.strategies import busy_level, traits_of


def random_character(chance, id_="hero"):
    traits = {
        t.key: chance.randint(*t.bounds) if t.bounds else chance.random() < 0.4
        for t in traits_of()
        if not t.is_arc
    }
    if chance.random() < 0.7:
        traits |= {
            "jump_height": chance.randint(0, 2),
            "jump_distance": chance.randint(2, 4),
            "air_jumps": int(chance.random() < 0.2),
            "dash": chance.choice((0, 0, 2)),
            "hearts": chance.randint(1, 2),
        }
    if chance.random() < 0.85:  # A large body fits almost nowhere in a small level.
        traits |= {"width": 1, "height": chance.randint(1, 2)}
    return Character(id_, **traits)


def random_level(chance, width, height):
    """It starts in the first column, and has a goal in the last."""
    tiles = chance.choice(
        ("." * 14 + "#####%%==HH!^^^+aAo", "..####^", "......##^^", "......###", "........^#")
    )
    rows = ["".join(chance.choices(tiles, k=width)) for _ in range(height)]
    enemies = []
    for _ in range(chance.choice((0, 0, 2, 4))):
        x, y = chance.randrange(width), chance.randrange(height)
        to = chance.choice((x, chance.randrange(width))), y
        enemies.append(Enemy((x, y), to, chance.randint(0, 9), chance.random() < 0.4))
    y = chance.randrange(1, height - 1)
    level = Level(
        "random", tuple(rows), start=(0, y), enemies=enemies, ceiling=chance.random() < 0.6
    )
    goal = width - 1, chance.randrange(height)
    return level.with_tiles(
        {(0, y - 1): ".", (0, y): ".", (0, y + 1): chance.choice("##.="), goal: "G"}
    )


def busy_world(chance, width, height):
    """A level with every mechanic, and a character that may have arcs and a large body."""
    level, character = busy_level(chance, width, height)

    def arc():
        return tuple(chance.choices((0, 1, 1, 2, 4), k=chance.randint(1, 3)))

    if chance.random() < 0.4:
        arcs = {"rise": arc(), "descent": (*arc()[1:], chance.randint(1, 3)), "air_rise": arc()}
        character = replace(character, air_jumps=chance.randint(0, 1), **arcs)
    if chance.random() < 0.2:
        character = replace(character, width=chance.randint(1, 3), height=chance.randint(1, 4))
    character = replace(character, wall_jump=chance.random() < 0.2, climb=chance.random() < 0.7)
    cells = [(x, y) for x in range(width) for y in range(height) if level.tile((x, y)) == "."]
    walls = chance.sample(cells, len(cells) // chance.choice((2, 3, 9)))
    level = level.with_tiles(
        {cell: chance.choice("###/^~") for cell in walls if cell != level.start}
    )
    springs = [Spring(cell, chance.randint(1, 5)) for cell in level.find(Tile.SPRING)]
    return replace(level, springs=springs, ceiling=chance.random() < 0.5), character


def kept_clear(level, characters):
    cells = {level.start, *(portal.at for portal in level.portals)}
    for lift in level.lifts:
        places = filter(None, lift.cycle if lift.speed else [lift.cell_after(0)])
        cells.update(cell for place in places for cell in lift.block_at(place).cells())
    for x, y in [each.to for each in level.portals] + [each.at for each in level.checkpoints]:
        for each in characters:
            cells.update(Rect(x, y + 1 - each.height, each.width, each.height).cells())
    return cells


def single_changes(level, characters):
    """Stated afresh, for brute force: (cell, tile) for a tile, and (index, None) for an enemy."""
    reserved = kept_clear(level, characters)
    for y, row in enumerate(level.rows):
        for x, tile in enumerate(row):
            if tile in "#%=^/":
                yield (x, y), "."
            elif tile == "." and (x, y) not in reserved:
                yield from (((x, y), new) for new in "#=")
    yield from ((index, None) for index in range(len(level.enemies)))


def versions(level, size, characters=()):
    """Every level that is `size` changes away."""
    for changes in map(dict, combinations(single_changes(level, characters), size)):
        if len(changes) == size:
            enemies = [each for index, each in enumerate(level.enemies) if index not in changes]
            tiles = {cell: tile for cell, tile in changes.items() if tile}
            yield replace(level, enemies=enemies).with_tiles(tiles)


def all_win(level, characters, ids):
    solver = LevelSolver(level, characters)
    return all(solver.verdict(id_, Job()).status is Status.OK for id_ in ids)
