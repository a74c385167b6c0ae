"""What the head-up display says."""

from dataclasses import dataclass

from solver_core import phrasing
from solver_core.model import Level, Pack, Skill
from solver_core.movement.state import CAUGHT, PIT, SPIKED
from solver_core.playtest.adapt import SlipEstimate
from solver_core.playtest.game import Game, GameStage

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
        return f"Cleared in {phrasing.ticks(session.route.ticks, session.character.speed)}"
    return _LOSSES[session.ending]


def hints(game: Game, whole_pack: bool) -> list[Hint]:
    """Only the keys that do something for this character."""
    character = game.session.character
    return [
        ("← →", "run"),
        *[("↑ ↓", "climb")] * character.climb,
        *[("↓", "drop")] * (character.drop_through and not character.climb),
        *[("Space", "jump")] * bool(character.jump_height),
        *[("Shift", "dash")] * bool(character.dash),
        ("R", "retry"),
        ("P", "pause"),
        ("T", "slow"),
        ("C", "character"),
        *[("N", "skip")] * whole_pack,
        ("Esc", "edit"),
    ]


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
