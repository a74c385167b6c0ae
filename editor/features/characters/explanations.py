"""The tooltips that say what the figures mean, and their limits."""

from solver_core import phrasing
from solver_core.model import Cause, Skill

CAUSES = {
    Cause.TERRAIN: "No route leads to a goal.",
    Cause.MOVES: "A win takes more than the budget.",
    Cause.ENEMIES: "Enemies stop every play.",
}
PATHS = (
    "A path is one sequence of moves that wins, however aimless. More paths do not mean an easier "
    "level. "
    "A count grows about fivefold with each tick of budget, so counts compare only at one budget. "
    "One budget is more seconds for a slow character than for a fast one."
)
DIGITS = "The size of the count is known. Its exact digits, to copy, are still being counted."
PREPARING = "The first run compiles the solver, which takes a while. You can edit meanwhile."
SHORTEST_WIN = "A tick is the time that it takes to run one tile."
NEW_BUDGET = (
    "A new budget changes difficulty a little by itself, and path counts a lot. "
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
        "Difficulty is the share of plays that fail, for a modelled player who knows the level "
        f"but makes a random move on {phrasing.percent(skill.slip)} of ticks ({skill.name}). "
        "It is a rough ranking, not a forecast: people usually clear less often than it says.\n"
        "Not modelled: momentum, and anything that reacts to the player."
    )
