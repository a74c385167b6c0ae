"""Everything that a feature of the window may use."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from PySide6.QtCore import QObject, QSettings, QSize, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QDockWidget, QMainWindow, QToolBar, QWidget

from editor.canvas.canvas import Canvas
from editor.canvas.controls import Controls
from editor.shell.actions import Action, ActionTable, Keys
from editor.shell.docks import DockPlace, Docks
from editor.shell.files.files import Files
from editor.shell.files.recovery import Recovery
from editor.shell.notices import Notices
from editor.state.art_library import ArtLibrary
from editor.state.document import Document
from editor.state.figures import LiveFigures
from editor.state.jobs import JobRunner
from editor.state.view_state import ViewState
from editor.widgets import Theme
from editor.widgets.layouts import NO_MARGINS, column
from editor.widgets.turns import paint_next_turn
from solver_core.model import Cell, Pack, Rect
from solver_core.runtime.folders import state_folder

T = TypeVar("T")


def open_settings(parent: QObject | None = None) -> QSettings:
    return QSettings(str(state_folder() / "settings.ini"), QSettings.Format.IniFormat, parent)


class Workbench(QObject):
    closing = Signal()
    """The window is closing for good: stop timers and watchers."""

    def __init__(self, window: QMainWindow, pack: Pack) -> None:
        super().__init__(window)
        self.window = window
        self.settings = open_settings(self)
        chosen = self.settings.value("theme")
        self.theme = Theme(self, dark=chosen == "dark" if chosen else None)
        self.document = Document(pack, self)
        self.view = ViewState(self.document)
        self.figures = LiveFigures(self.document, self.view)
        self.jobs = JobRunner(self.figures)
        self.art = ArtLibrary(self.jobs, pack, self)
        self.actions = ActionTable(window, window.menuBar())
        self.docks = Docks(window)
        self._installed: dict[object, object] = {}

        centre = QWidget(window)
        self.canvas = Canvas(self.document, self.theme, self.art, centre)
        self.notices = Notices(self.canvas)
        self.files = Files(window, self.document, self.settings, self.jobs, self.notices)
        self.recovery = Recovery(self.files, self.document, self.jobs, self.notices)
        Controls(self.canvas)
        self._column = column((self.canvas, 1), on=centre, spacing=0, margins=NO_MARGINS)
        window.setCentralWidget(centre)

        self._toolbar = QToolBar("Toolbar", window, movable=False)
        self._toolbar.setObjectName("toolbar")
        self._toolbar.setIconSize(QSize(20, 20))
        self._toolbar_items: list[tuple[int, QAction | QWidget]] = []
        window.addToolBar(self._toolbar)

        self.files.saving.connect(lambda path: window.statusBar().showMessage(f"Saving {path}…"))
        self.files.not_saved.connect(lambda: self.say("Not saved"))
        self.files.saved.connect(lambda path: self.say(f"Saved {path}"))
        self.document.loaded.connect(self.art.forget)
        self.document.changed.connect(lambda: self.art.use_pack(self.document.pack))
        self.document.refused.connect(self.say)
        self.document.refused.connect(lambda why: self.notices.post("refused", why, "warning"))
        self.document.changed.connect(lambda: self.notices.dismiss("refused"))
        # A playtest draws its figures where floating notices would hide them.
        self.canvas.mode_changed.connect(
            lambda: self.notices.set_floating(self.canvas.mode is None, self._column)
        )
        for signal in (self.document.level_opened, self.theme.changed):
            signal.connect(lambda: paint_next_turn(window))
        self.jobs.failed.connect(lambda title, error: self.notices.report(error, title))
        for signal in (
            self.document.level_opened,
            self.document.file_changed,
            self.view.skill_changed,
            self.view.character_changed,
            self.canvas.mode_changed,
            self.canvas.preview_changed,
        ):
            signal.connect(self.actions.refresh)
        for signal in (self.figures.changed, self.jobs.changed, self.art.changed):
            signal.connect(self.actions.refresh_soon)

    def require(self, install: Callable[["Workbench"], T]) -> T:
        """Call `install` once for this window, and return its result every time.

        This is how one feature uses another: `workbench.require(characters.install)`.
        """
        if install not in self._installed:
            self._installed[install] = install(self)
        return cast(T, self._installed[install])

    @property
    def idle(self) -> bool:
        """Whether all figures, jobs and job timers are finished, and the views have been told."""
        return self.figures.idle and self.jobs.idle and self.actions.idle

    def add_action(
        self,
        id_: str,
        text: str,
        run: Callable[[], object],
        shortcut: Keys = (),
        *,
        toolbar: int | None = None,
        **options: Any,
    ) -> QAction:
        """Add an `Action` to the menus and, at the order `toolbar`, to the toolbar."""
        made = self.actions.add(Action(id_, text, run, shortcut=shortcut, **options))
        if toolbar is not None:
            self.add_to_toolbar(made, toolbar)
        return made

    def add_to_toolbar(self, item: QAction | QWidget, order: int) -> None:
        """Items go in rising order, with a separator wherever the hundreds digit changes."""
        self._toolbar_items.append((order, item))

    def add_dock(
        self,
        name: str,
        title: str,
        widget: QWidget,
        place: DockPlace,
        *,
        order: int = 50,
        shown: bool = True,
        shortcut: Keys = (),
    ) -> QDockWidget:
        """Add a panel, and an action that brings it up and gives it the focus."""
        dock = self.docks.add(name, title, widget, place, order, shown)

        def bring_up() -> None:
            self.docks.bring_up(dock)
            widget.setFocus()

        self.add_action(f"panel.{name}", title, bring_up, shortcut, menu="View/Panels")
        return dock

    def add_above_canvas(self, widget: QWidget) -> None:
        self._column.insertWidget(self._column.indexOf(self.canvas), widget)

    def add_under_canvas(self, widget: QWidget) -> None:
        """It has the canvas's left edge and width, so the two share their x in pixels."""
        self._column.addWidget(widget)

    def reveal(self, level_id: str, place: Cell | Rect | None = None) -> None:
        """Open a level, and scroll to a place in it."""
        self.document.open_level(level_id)
        if place is not None:
            self.canvas.reveal(place)

    def say(self, text: str) -> None:
        """Show a message in the status bar for a few seconds."""
        self.window.statusBar().showMessage(text, 6000)

    def lay_out(self) -> None:
        """Arrange what the features have added."""
        group = None
        for order, item in sorted(self._toolbar_items, key=lambda entry: entry[0]):
            if group not in (None, order // 100):
                self._toolbar.addSeparator()
            group = order // 100
            if isinstance(item, QAction):
                self._toolbar.addAction(item)
            else:
                self._toolbar.addWidget(item)
        self._toolbar.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.docks.arrange()

    def close(self, *, keep_work: bool) -> None:
        self.canvas.end_mode()
        self.closing.emit()
        self.jobs.close()
        self.recovery.close(keep=keep_work)
        self.figures.solver.close()
        self.settings.sync()
