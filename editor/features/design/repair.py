"""Repairs: "Make it beatable" and "Remove this trap", offered as proposals."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRectF

from editor.features import characters
from editor.features.characters import CardNote
from editor.features.design import proposals
from editor.shell.workbench import Workbench
from editor.widgets import menu_text
from solver_core.analysis.problems import Problem, ProblemKind
from solver_core.design import repair
from solver_core.design.proposal import Offer
from solver_core.model import Cell, Character, Status
from solver_core.runtime.processes import in_process

_BEATABLE = "Make it beatable"


class Remedy(NamedTuple):
    title: str
    run: Callable[[], object]


def install(workbench: Workbench) -> None:
    def repair_blocked() -> None:
        if character := _blocked_character(workbench):
            make_beatable(workbench, character.id)

    add = partial(workbench.add_action, menu="Design", section=15)
    beatable = add(
        "repair.beatable",
        _BEATABLE,
        repair_blocked,
        "F9",
        icon="repair",
        tip="Find the fewest changes that let a blocked character win",
        enabled=lambda: _blocked_character(workbench) is not None,
    )
    add(
        "repair.trap",
        "Remove the nearest trap",
        lambda: remove_trap(workbench, workbench.view.character.id, _pointed_at(workbench)),
        "Ctrl+F9",
        tip="Find the fewest changes after which the chosen character cannot get stuck there",
        enabled=lambda: _status(workbench, workbench.view.character.id) is Status.OK,
    )

    def name_the_character() -> None:
        character = _blocked_character(workbench)
        beatable.setText(
            menu_text(f"{_BEATABLE} for {character.label}") if character else _BEATABLE
        )

    workbench.actions.menu("Design").aboutToShow.connect(name_the_character)
    workbench.require(characters.install).add_notes(partial(_card_note, workbench))


def make_beatable(workbench: Workbench, character_id: str) -> None:
    _search(workbench, _BEATABLE, repair.make_beatable, character_id)


def remove_trap(workbench: Workbench, character_id: str, near: Cell) -> None:
    _search(workbench, "Remove a trap", repair.remove_trap, character_id, near)


def _search(
    workbench: Workbench, verb: str, find: Callable[..., Offer], character_id: str, *where: Cell
) -> None:
    """Search the open level for a repair. The worker is sent no other level."""
    pack, level = workbench.document.pack, workbench.document.level
    if all(character.id != character_id for character in pack.characters):
        workbench.say("That character is no longer in the pack.")
        return
    alone = replace(pack, levels=(level,), variants=())
    work = in_process(partial(find, alone, level.id, character_id, *where))
    title = f"{verb} for {pack.character(character_id).label}"
    again = partial(_search, workbench, verb, find, character_id, *where)
    workbench.require(proposals.install).search(title, work, again)


def remedy_for(workbench: Workbench, problem: Problem) -> Remedy | None:
    """The repair for one of the pack's problems, if it has one. It opens the level first."""
    place = problem.place
    if not place or problem.kind not in (ProblemKind.UNBEATABLE, ProblemKind.TRAP):
        return None

    def run() -> None:
        workbench.reveal(problem.level_id, place)
        if workbench.document.level.id != problem.level_id:
            return
        if problem.kind is ProblemKind.TRAP:
            middle = place.x + place.width // 2, place.y + place.height // 2
            remove_trap(workbench, problem.characters[0], middle)
        else:
            make_beatable(workbench, problem.characters[0])

    return Remedy("Remove this trap" if problem.kind is ProblemKind.TRAP else _BEATABLE, run)


def _blocked_character(workbench: Workbench) -> Character | None:
    """The chosen character if it cannot win, or else the first that should and cannot."""
    document = workbench.document
    meant = (each for each in document.pack.characters if document.level.is_meant_for(each.id))
    candidates = workbench.view.character, *meant
    return next((c for c in candidates if _status(workbench, c.id) is Status.UNBEATABLE), None)


def _status(workbench: Workbench, character_id: str) -> Status | None:
    level_id = workbench.document.level.id
    status = workbench.figures.figure(level_id, character_id, lambda result: result.status)
    return status.value if status else None


def _card_note(workbench: Workbench, character_id: str) -> CardNote | None:
    if _status(workbench, character_id) is not Status.UNBEATABLE:
        return None
    return CardNote(buttons={_BEATABLE: partial(make_beatable, workbench, character_id)})


def _pointed_at(workbench: Workbench) -> Cell:
    canvas = workbench.canvas
    return canvas.hover or canvas.view.cell_at(QRectF(canvas.rect()).center())
