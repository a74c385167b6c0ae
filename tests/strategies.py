"""Small random levels and characters that use every tile and trait."""

from hypothesis import strategies as st

from solver_core.model import DOORS, FLOORS, TRAITS, Character, Enemy, Level, Tile

_EXTRA_WEIGHT = "." * 21 + "###%=HH^"
_TILES = _EXTRA_WEIGHT + "".join(tile for tile in Tile if tile is not Tile.GOAL)
_BOTTOM_TILES = "####.H" + "".join(sorted(FLOORS - set(DOORS[1:])))


def characters(id_="hero"):
    traits = {t.key: st.integers(*t.bounds) if t.bounds else st.booleans() for t in TRAITS}
    return st.builds(Character, st.just(id_), **traits)


@st.composite
def levels(draw, moves=None, width=7, height=6):
    width, height = draw(st.integers(2, width)), draw(st.integers(2, height))
    columns, rows = st.integers(0, width - 1), st.integers(0, height - 1)
    cells = st.tuples(columns, rows)

    def row_of(tiles):
        return "".join(draw(st.lists(st.sampled_from(tiles), min_size=width, max_size=width)))

    enemies = []
    for x, y in draw(st.lists(cells, max_size=3)):
        to = (draw(columns), y) if draw(st.booleans()) else (x, draw(rows))
        enemies.append(Enemy((x, y), to, draw(st.integers(0, 30)), draw(st.booleans())))
    start, goal = draw(cells), draw(cells)
    level = Level(
        "random",
        (*(row_of(_TILES) for _ in range(height - 1)), row_of(_BOTTOM_TILES)),
        start=start,
        enemies=enemies,
        ceiling=draw(st.booleans()),
        moves=draw(st.integers(1, 10) if moves is None else moves),
    )
    return level.with_tiles({start: draw(st.sampled_from("...Ha=")), goal: "G"})
