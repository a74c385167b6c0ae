import json
from itertools import pairwise, product

import pytest

from editor.cli.demos import tank
from editor.cli.main import main
from tests.reference import Game


@pytest.fixture
def figures(capsys):
    def run(name):
        assert main(["demo", name, "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run


def test_tictactoe(figures):
    found = figures("tictactoe")
    assert (found["boards"], found["wins"], found["draws"]) == ("90", {"X": "62", "O": "12"}, "16")
    assert found["difficulty"] == pytest.approx({"X": 0.3111, "O": 0.8667}, abs=5e-5)


def test_z3_and_the_engine_count_the_corridor_as_the_literal_rules_do(figures):
    found = figures("tank")
    assert found["tank"]["z3"] == {"winning": "10", "total": "16", "path_difficulty": 0.375}
    for character in (tank._TANK, tank._JUMPER):
        z3, engine = found[character.id]["z3"], found[character.id]["engine"]
        assert z3 == engine
        assert (int(z3["winning"]), int(z3["total"])) == Game(tank._CORRIDOR, character).count(5)


def test_the_loose_encoding_has_the_models_that_listing_them_finds(figures):
    places = [None, *product(range(2), range(4))]
    stories = [((1, 0), *middle, (1, 2)) for middle in product(places, repeat=4)]
    models = [
        story
        for story in stories
        if all(
            now is None or now[0] == 0 or now[1] == 0 or before in (now, (1, now[1] - 1))
            for before, now in pairwise(story)
        )
    ]
    present = [story for story in models if None not in story]
    grounded = [story for story in present if all(row for row, _ in story)]
    sound = [story for story in grounded if list(story) == sorted(story)]
    counts = [len(each) for each in (models, present, grounded, sound)]
    assert list(map(int, figures("tank")["loose"].values())) == counts
    assert (counts[0], counts[-1]) == (66, 10)


def test_queens(figures):
    found = figures("queens")
    assert found["solutions"] == {"search": "92", "z3": "92"}
    assert list(map(int, found["space"].values())) == [64**8, 8**8, 2057]


def test_the_maze_tree_has_exactly_its_forks_and_dead_ends(figures):
    found = figures("maze")
    rows, tree = found["rows"], {node["name"]: node for node in found["tree"]}
    exits = {
        (x, y): 4 - (rows[y][x - 1] + rows[y][x + 1] + rows[y - 1][x] + rows[y + 1][x]).count("#")
        for y, row in enumerate(rows)
        for x, mark in enumerate(row)
        if mark == " "
    }
    for kind, ways in (("fork", (3, 4)), ("dead end", (1,))):
        cells = {tuple(node["cell"]) for node in tree.values() if node["kind"] == kind}
        assert cells == {cell for cell, count in exits.items() if count in ways}
    stack = found["solution_stack"]
    assert (stack[0], stack[-1]) == ("S", "G")
    assert all(child in tree[parent]["children"] for parent, child in pairwise(stack))


@pytest.mark.parametrize(
    ("name", "shown"),
    [("tictactoe", "0.8667"), ("tank", "66 models"), ("queens", "16,777,216"), ("maze", "pop ")],
)
def test_each_demo_reads_in_a_terminal(name, shown, capsys):
    assert main(["demo", name]) == 0
    text = capsys.readouterr().out
    assert shown in text
    assert max(map(len, text.splitlines())) <= 80


def test_an_unknown_demo_is_refused_with_the_choices(capsys):
    assert main(["demo", "chess"]) == 2
    assert "queens" in capsys.readouterr().err
