"""The figures shown when the pointer is over a level on the curve."""

from html import escape

from editor.features.curve.measures import Measure
from editor.state.figures import LiveFigures
from editor.widgets import Colours
from solver_core import phrasing
from solver_core.model import Pack, Result, Skill, Status


def level_summary(
    figures: LiveFigures, pack: Pack, index: int, measure: Measure, skill: Skill, colours: Colours
) -> str:
    """A table in rich text, with a row for each character."""
    level = pack.levels[index]

    def describe(result: Result) -> str | None:
        if result.status is not Status.OK:
            return phrasing.verdict(result)
        return (
            None if measure.height(result, skill.slip) is None else _words(result, measure, skill)
        )

    rows, budget = [], ""
    for character in pack.characters:
        figure = figures.figure(level.id, character.id, describe)
        text = figure.value if figure else "not counted yet"
        if figure and figure.stale:
            text += " (before the last edit)"
        elif figure:
            budget = f" · budget of {phrasing.plural(figure.moves, 'tick')}"
        if not level.is_meant_for(character.id):
            text += " (not meant for this level)"
        ink = colours.text if figure and not figure.stale else colours.dimmed
        rows.append(
            f'<tr><td style="color: {pack.colour_of(character.id)}">'
            f"<b>{escape(character.label)}</b>&nbsp;&nbsp;</td>"
            f'<td style="color: {ink.name()}; white-space: pre">{escape(text)}</td></tr>'
        )
    return (
        f'<div style="white-space: pre"><b>{index + 1}. {escape(level.label)}</b><br>'
        f"{escape(skill.name)}{budget}</div><table>{''.join(rows)}</table>"
    )


def _words(result: Result, measure: Measure, skill: Skill) -> str:
    if measure.key in ("paths", "bits"):
        paths, bits = f"{phrasing.magnitude(result.log_winning or 0)} paths", result.path_bits
        return paths if bits is None else f"{paths} · {bits:,.1f} bits"
    difficulty = phrasing.difficulty(result, skill.slip)
    return f"{difficulty} · {phrasing.attempts(result.attempts(skill.slip) or 1)} attempts"
