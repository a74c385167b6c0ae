"""What the head-up display says."""

from dataclasses import dataclass

from solver_core import phrasing
from solver_core.model import Level, Pack, Result, Skill, Status, Tile
from solver_core.movement import arcs
from solver_core.movement.state import CAUGHT, PIT, SPIKED
from solver_core.playtest.adapt import SlipEstimate
from solver_core.playtest.game import Game, GameStage
from solver_core.playtest.session import Session

Hint = tuple[str, str]
"""Keys, and what they do."""

_LOSSES = {
    PIT: "Fell into the pit",
    SPIKED: "Lost to the spikes",
    CAUGHT: "Caught by an enemy",
    None: "Out of time",
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Readout:
    game: Game
    chance: float | None
    no_chance: str
    """Shown in place of a chance that is not known."""
    skill: Skill
    pace: float
    headline: str
    prompt: Hint
    hints: list[Hint]
    notes: list[str]


def headline(game: Game) -> str:
    session = game.session
    if game.stage is not GameStage.OVER:
        return {GameStage.READY: "Ready", GameStage.PAUSED: "Paused"}.get(game.stage, "")
    if session.won:
        ticks = sum(each.route.ticks for each in (*game.won_legs, session))
        return f"Cleared in {phrasing.ticks(ticks, session.character.speed)}"
    if session.ending == SPIKED and not session.character.swim and _ended_in_water(session):
        return "Cannot swim"
    return _LOSSES[session.ending]


def _ended_in_water(session: Session) -> bool:
    return any(
        session.level.tile(cell) is Tile.WATER for cell in session.cells(session.route.ticks)
    )


def hints(game: Game, whole_pack: bool) -> list[Hint]:
    """Only the keys that do something for this character."""
    level, character = game.session.level, game.session.character
    swims = character.swim and any(Tile.WATER in row for row in level.rows)
    up_and_down = ", ".join(["climb"] * character.climb + ["swim"] * swims)
    return [
        ("← →", "run"),
        *[("↑ ↓", up_and_down)] * bool(up_and_down),
        *[("↓", "drop")] * (character.drop_through and not character.climb),
        *[("↑", "doorway")] * any(not portal.touch for portal in level.portals),
        *[("Space", "jump")] * bool(arcs.rise(character)),
        *[("Shift", "dash")] * bool(character.dash),
        ("R", "retry"),
        *[("Backspace", "start over")] * bool(game.won_legs),
        ("P", "pause"),
        ("T", "slow"),
        ("C", "character"),
        *[("N", "skip")] * whole_pack,
        ("Esc", "edit"),
    ]


def why_no_checkpoints(result: Result) -> str:
    """Empty if they are in force, or if the level is too large to tell."""
    if result.failed_leg is not None:
        return f"Checkpoints are ignored: leg {result.failed_leg + 1} cannot be won"
    if result.status in (Status.UNBEATABLE, Status.INCOMPLETE):
        return "Checkpoints are ignored: the level cannot be won"
    return ""


def pack_notes(pack: Pack, level: Level, position: int, estimate: SlipEstimate) -> list[str]:
    where = f"Level {position + 1} of {len(pack.levels)}: {pack.levels[position].label}"
    if level.variant_slip is not None:
        easier = level.variant_slip > pack.regular_skill.slip
        where += f" ({'easier' if easier else 'harder'} variant)"
    return [where, skill_note(pack, estimate)]


def skill_note(pack: Pack, estimate: SlipEstimate) -> str:
    if not estimate.attempts:
        return "No wins or losses yet to estimate your slip from"
    nearest = min(pack.skills, key=lambda skill: abs(skill.slip - estimate.slip))
    return (
        f"Estimated slip {estimate.slip:.2f} (likely {estimate.low:.2f}–{estimate.high:.2f}) "
        f"from {phrasing.plural(estimate.attempts, 'play')}: nearest to {nearest.name}"
    )
