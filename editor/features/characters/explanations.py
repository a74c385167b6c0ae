"""The tooltips that say what the figures mean, and where they stop."""

from solver_core import phrasing
from solver_core.model import TRAITS, Cause, Character, Skill

CAUSES = {
    Cause.TERRAIN: "No way leads to a goal.",
    Cause.MOVES: "A win takes more than the budget.",
    Cause.ENEMIES: "Enemies stop every attempt.",
}
PATHS = (
    "A count grows about fivefold with each tick of budget, so counts compare only at one budget. "
    "One budget is more seconds for a slow character than for a fast one."
)
DIGITS = "The size of the count is known. Its exact digits, to copy, are still being counted."
PREPARING = "The first run compiles the solver, which takes a while. You can edit meanwhile."
FEWEST = "The length of the shortest win. One move takes one tick: the time to run one tile."
NEW_BUDGET = (
    "A new budget moves difficulty a little by itself, and path counts a lot. "
    "Give the level a fixed budget to compare edits exactly."
)
NOT_MEANT = (
    "This level is not meant for this character. Its figures are shown, but play no part in the "
    "level's budget, mean difficulty or problems."
)
SKILLS = (
    "A skill is how often a player slips: on that share of ticks they make a random move instead "
    "of the best one."
)
GAP = (
    "Pits hurt short jumpers most, while spiky enemies hurt everyone alike. Under a low roof a "
    "high jump is no better than a low one, and a new ability is also a new way to slip."
)


def difficulty(skill: Skill) -> str:
    return (
        f"Difficulty is the share of attempts that fail, for a player who knows the level but "
        f"makes a random move on {phrasing.percent(skill.slip)} of ticks ({skill.name}). "
        "It ranks levels, and is no forecast for your game.\n"
        "Not modelled: momentum, slopes, moving platforms, checkpoints, and enemies that chase "
        "or shoot."
    )


def abilities(character: Character) -> str:
    """Such as "Speed 5, jump height 2, smashes"."""
    values = ((trait, getattr(character, trait.key)) for trait in TRAITS)
    words = [f"{t.label} {value}" if t.bounds else t.label for t, value in values if value]
    return ", ".join(words).capitalize()
