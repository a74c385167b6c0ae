import pytest

from solver_core.model import AGILE, RUNNER, Level
from solver_core.movement.state import unpack
from solver_core.movement.step import DASH, JUMP, NO_ACTION, UP
from solver_core.playtest.game import LEAD_IN, Button, Game, GameStage, InputBuffer
from solver_core.playtest.session import Session

YARD = Level("yard", ("#" + "." * 30,) * 9 + ("#" * 31,), start=(10, 8))


class Hands(InputBuffer):
    def __init__(self, character=AGILE, start=None):
        super().__init__()
        self.session = Session(YARD, character, 100, start)

    def tap(self, button):
        self.press(button)
        self.release(button)

    def ticks(self, count=1):
        given = []
        for _ in range(count):
            given.append(self.take(self.session))
            self.session.step(*given[-1])
        return given


def test_a_tap_between_two_ticks_counts_once():
    hands = Hands()
    hands.tap(Button.RIGHT)
    hands.tap(Button.JUMP)
    assert hands.ticks(2) == [(1, JUMP), (0, NO_ACTION)]


@pytest.mark.parametrize("start", [(10, 8), (1, 8)], ids=["in the open", "beside a wall"])
def test_a_held_jump_is_one_whole_jump_even_if_the_key_repeats(start):
    hands = Hands(start=start)
    for _ in range(20):
        hands.press(Button.JUMP)
        hands.ticks()
    route = hands.session.route
    assert [action for _, action in route.inputs] == [JUMP] * 3 + [NO_ACTION] * 17
    assert min(y for _, y in route.places) == 8 - AGILE.jump_height
    assert set(unpack(route.states).air_jumps) == {1}


def test_a_second_press_spends_the_air_jump():
    hands = Hands()
    hands.press(Button.JUMP)
    hands.ticks(4)
    hands.release(Button.JUMP)
    hands.press(Button.JUMP)
    hands.ticks(3)
    assert hands.session.route.places[-1][1] < 8 - AGILE.jump_height
    assert unpack(hands.session.route.states[-1]).air_jumps == 0


def test_a_jump_pressed_too_early_is_made_on_landing_if_still_held():
    for held in (True, False):
        hands = Hands(RUNNER, start=(10, 4))
        (hands.press if held else hands.tap)(Button.JUMP)
        actions = [action for _, action in hands.ticks(30)]
        assert actions.count(JUMP) == 4 * held


def test_of_opposite_keys_the_later_wins_until_it_is_let_go():
    hands = Hands()
    hands.press(Button.RIGHT)
    hands.ticks()
    hands.press(Button.LEFT)
    assert hands.ticks(2) == [(-1, NO_ACTION)] * 2
    hands.release(Button.LEFT)
    assert hands.ticks() == [(1, NO_ACTION)]


def test_a_button_stays_down_while_any_of_its_keys_is():
    hands = Hands()
    hands.press(Button.UP, "w")
    hands.press(Button.UP, "arrow")
    hands.ticks()
    hands.release(Button.UP, "w")
    assert hands.ticks() == [(0, UP)]
    hands.release_all()
    assert hands.ticks() == [(0, NO_ACTION)]


def test_a_dash_pressed_with_a_jump_follows_it_the_way_the_character_faces():
    hands = Hands()
    for button in (Button.LEFT, Button.JUMP, Button.DASH):
        hands.tap(button)
    assert hands.ticks(3) == [(-1, JUMP), (-1, DASH), (0, NO_ACTION)]


def test_the_clock_starts_with_the_first_key_and_runs_at_the_characters_speed():
    game = Game(Session(YARD, RUNNER, 18))
    game.elapse(5)
    assert (game.stage, game.ticks) == (GameStage.READY, 0)
    game.press(Button.RIGHT)
    game.elapse(LEAD_IN / 2)
    game.press(Button.JUMP)
    game.elapse(LEAD_IN / 2 + 12.5 / RUNNER.speed)
    assert game.session.route.inputs[0] == (1, JUMP)
    assert (game.ticks, game.pose.x) == (12, pytest.approx(22.5))
    game.pause()
    game.elapse(5)
    assert game.ticks == 12
    game.resume()
    game.elapse(5)
    assert (game.stage, game.ticks) == (GameStage.OVER, 18)
    game.retry()
    assert (game.stage, game.pose.x) == (GameStage.READY, 10)
