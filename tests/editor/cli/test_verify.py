import json

from solver_core.runtime.folders import resource
from solver_core.sat import verification

CORRIDOR = resource("samples/corridor.leap")


def test_the_table_says_what_agrees_and_what_that_covers(leapcount):
    outcome = leapcount("verify", CORRIDOR)
    assert outcome.status == 0
    assert "agrees: 2 agrees: 10 agrees: 16" in " ".join(outcome.out.split())
    assert "Of 3 figures: 3 confirmed in full." in outcome.out
    assert "checks the counting, not the movement" in outcome.out


def test_json_has_counts_as_strings(leapcount):
    document = leapcount("verify", CORRIDOR, "--json").json
    [level] = document["levels"]
    assert (document["disagrees"], level["id"], level["moves"]) == (False, "corridor", 5)
    tank = level["results"]["tank"]
    assert {figure: check["z3"] for figure, check in tank.items()} == {
        "fewest_moves": 2,
        "winning": "10",
        "total": "16",
    }
    assert {(check["method"], check["modulus"]) for check in tank.values()} == {("z3", None)}


def test_a_planted_wrong_count_gives_status_1(leapcount, monkeypatch):
    monkeypatch.setattr(verification, "exact_count", lambda *_, wins_only: 11 if wins_only else 16)
    outcome = leapcount("verify", CORRIDOR)
    assert outcome.status == 1
    assert "Z3 counts 10 winning plays within 5 ticks, but the engine counts 11." in outcome.out
    outcome = leapcount("verify", CORRIDOR, "--json")
    assert (outcome.status, json.loads(outcome.out)["disagrees"]) == (1, True)


def test_an_unknown_level_is_refused(leapcount):
    assert "no level 'nowhere'" in leapcount("verify", CORRIDOR, "--level", "nowhere").refusal
