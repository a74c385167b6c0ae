"""Collects the report's content, and fills in resources/report/report.html."""

from dataclasses import dataclass, replace
from importlib import metadata
from typing import NamedTuple

import jinja2
from markupsafe import Markup

from solver_core import phrasing
from solver_core.analysis.pack_inspection import pack_problems
from solver_core.analysis.problems import Problem
from solver_core.export.mechanics import mechanics_of
from solver_core.export.report.curve import Curve
from solver_core.export.report.danger import DangerMap, danger_maps
from solver_core.export.report.pictures import SvgLibrary
from solver_core.export.selection import Selection
from solver_core.game_art.art import loaded_art
from solver_core.game_art.describing import describe_linked
from solver_core.game_art.level_art import LevelArt
from solver_core.model import Character, Level, LevelAnalysis, digits
from solver_core.runtime.folders import resource
from solver_core.runtime.job import Job

_SHAPES = "■●▲◆★▼✚○⧗❯□☾✦⬆▬ϟ"
"""Each character's shape in the editor, by its place in the pack."""
_PAGE_PIXELS = 1130
_CELL_PIXELS = range(10, 25)


class CharacterStyle(NamedTuple):
    character: Character
    colour: str
    shape: str


@dataclass(frozen=True, slots=True)
class LevelSection:
    """One level's part of the report."""

    level: Level
    number: int | None
    analysis: LevelAnalysis
    picture: Markup
    art_note: str
    dangers: dict[str, DangerMap]
    problems: list[Problem]

    @property
    def cell_pixels(self) -> int:
        return _cell_pixels(self.level)

    @property
    def mechanics(self) -> str:
        return ", ".join(mechanics_of(self.level))

    @property
    def leg_names(self) -> list[str]:
        """None unless checkpoints are in force for some character."""
        count = max(len(result.legs) for result in self.analysis.results.values())
        ends = [*(f"checkpoint {number}" for number in range(1, count)), "the goal"]
        return [f"Leg {number}, to {end}" for number, end in enumerate(ends[:count], 1)]

    @property
    def scrolls(self) -> bool:
        return self.level.width * self.cell_pixels > _PAGE_PIXELS

    @property
    def first_overlay(self) -> str | None:
        """The id of the character that loses most often, of those that the level is meant for."""
        meant = [id_ for id_ in self.dangers if id_ in self.analysis.meant_for] or self.dangers
        return min(meant, key=lambda id_: self.dangers[id_].losses.cleared, default=None)


def report_html(selection: Selection, *, counts: bool, job: Job) -> str:
    pack, regular = selection.pack, selection.pack.regular_skill
    skill = regular if regular in selection.skills else selection.skills[0]
    analyses = selection.analyze(counts=counts, job=job.part(0, 0.5))
    problems = _problems(selection, analyses, skill.slip, job.part(0.5, 0.65))
    dangers = danger_maps(selection, skill.slip, job.part(0.65, 0.9))
    art = SvgLibrary(pack)
    described = describe_linked(
        replace(pack, levels=tuple(selection.levels), variants=()), job.silent()
    )

    def picture(level: Level) -> tuple[Markup, str]:
        loaded = loaded_art(described.pop(level.id), job)
        game = LevelArt(loaded.drawable, level) if loaded.drawable else None
        # The cause of an unreadable source names its folder, which is not for the report's readers.
        return art.draw(level, game, _cell_pixels(level)), "" if loaded.error else loaded.note

    sections = [
        LevelSection(
            level,
            selection.number_of(level),
            analysis,
            *picture(level),
            maps,
            [problem for problem in problems if problem.level_id == level.id],
        )
        for (level, _), analysis, maps in zip(
            selection.steps(job.part(0.9, 1)), analyses, dangers, strict=True
        )
    ]
    styles = [
        CharacterStyle(each, pack.colour_of(each.id), _SHAPES[pack.characters.index(each)])
        for each in selection.characters
    ]
    return _template().render(
        title=pack.name or "Levels",
        skills=selection.skills,
        skill=skill,
        styles=styles,
        sections=sections,
        counts=counts,
        curve=Curve(selection, analyses, skill.slip),
        art=art.definitions(),
        version=metadata.version("leapcount"),
    )


def _cell_pixels(level: Level) -> int:
    """A whole number, or seams would show between tiles."""
    fitting = _PAGE_PIXELS // max(level.width, 2 * level.height)
    return min(max(fitting, _CELL_PIXELS[0]), _CELL_PIXELS[-1])


def _problems(
    selection: Selection, analyses: list[LevelAnalysis], slip: float, job: Job
) -> list[Problem]:
    """Found for the whole pack, as spikes and targets depend on the other levels."""
    pack, shown = selection.pack, {character.id for character in selection.characters}
    whole = {each.level_id: each for each in analyses if len(shown) == len(pack.characters)}
    return [
        problem
        for problem in pack_problems(pack, slip, job, analyses=whole)
        if not problem.characters or shown.intersection(problem.characters)
    ]


def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(resource("report")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(say=phrasing, digits=digits)
    return environment.get_template("report.html")
