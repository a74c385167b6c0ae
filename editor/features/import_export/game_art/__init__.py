"""Switches linked levels between their game's art and their meanings, and keeps the art current."""

from functools import partial

from editor.features.import_export import importing
from editor.features.import_export.game_art.corrector import Corrector
from editor.features.import_export.game_art.upkeep import ArtUpkeep
from editor.shell.workbench import Workbench
from editor.state.art_library import ArtView
from solver_core.formats.importer.baseline import can_have_art

_SETTING = "game art"
_HINTS = {
    ArtView.ART: "The game's art. V shows what its tiles are taken to mean",
    ArtView.BOTH: "Meanings over the art. Click a cell to correct it, or choose a tool to paint",
    ArtView.MEANINGS: "Meanings. V brings the game's art back",
}


def install(workbench: Workbench) -> None:
    library, canvas, settings = workbench.art, workbench.canvas, workbench.settings
    corrector = Corrector(workbench, workbench.require(importing.install))
    ArtUpkeep(workbench)
    if not settings.value(_SETTING, True, bool):
        library.show(ArtView.MEANINGS)

    def has_source_art() -> bool:
        return can_have_art(workbench.document.level)

    def show(view: ArtView) -> None:
        canvas.interrupted.emit()
        canvas.borrower = corrector if view is ArtView.BOTH else None
        library.show(view)
        settings.setValue(_SETTING, view is not ArtView.MEANINGS)
        workbench.say(_HINTS[view])

    def show_next() -> None:
        views = list(ArtView)
        show(views[(views.index(library.view) + 1) % len(views)])

    def is_shown(view: ArtView) -> bool:
        return library.view is view

    def give_clicks_back() -> None:
        if canvas.borrower is corrector and not has_source_art():
            canvas.borrower = None

    workbench.document.level_opened.connect(give_clicks_back)
    workbench.document.changed.connect(give_clicks_back)
    add = partial(workbench.add_action, menu="View/Linked levels", enabled=has_source_art)
    add(
        "art.next",
        "Switch between art and meanings",
        show_next,
        "V",
        section=20,
        icon="art",
        tip="The game's art, the meanings over it, or the meanings alone",
        toolbar=119,
    )
    for view in ArtView:
        name = f"art.{view.name.lower()}"
        add(name, view.value, partial(show, view), section=21, checked=partial(is_shown, view))
