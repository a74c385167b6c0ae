"""The main window, which only wires the parts together."""

from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, QMimeData, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QShowEvent
from PySide6.QtWidgets import QMainWindow

from editor.features import install_features
from editor.shell.file_menu import add_file_actions, add_history_actions
from editor.shell.status import WorkStatus
from editor.shell.workbench import Workbench
from editor.widgets import app_icon
from solver_core.model import Pack

_FIRST_FRAME_MS = 100


class MainWindow(QMainWindow):
    def __init__(self, pack: Pack, features: Iterable[str] | None = None) -> None:
        """With no `features` named, it has them all."""
        super().__init__()
        self._may_ask = True
        self._closed = False
        self.workbench = workbench = Workbench(self, pack)
        self.status = WorkStatus(workbench)
        add_file_actions(workbench)
        add_history_actions(workbench)
        install_features(workbench, features)

        self.setWindowIcon(app_icon())
        self.setAcceptDrops(True)
        self.statusBar().setSizeGripEnabled(False)
        self.resize(1366, 740)
        workbench.lay_out()
        self._restore_layout()
        workbench.document.file_changed.connect(self._show_title)
        self._show_title()
        workbench.canvas.setFocus()

    def close_keeping_work(self) -> None:
        """Close with no questions. Unsaved work is offered back at the next start."""
        self._may_ask = False
        self.workbench.files.finish_saving(may_ask=False)
        self.close()

    def showEvent(self, event: QShowEvent) -> None:
        # Loading the engine holds the GIL a great deal, so the window is drawn first.
        QTimer.singleShot(_FIRST_FRAME_MS, self, self._start_solver)

    def closeEvent(self, event: QCloseEvent) -> None:
        workbench = self.workbench
        if self._closed:
            return
        if self._may_ask and not workbench.files.may_discard():
            event.ignore()
            return
        self._closed = True
        workbench.settings.setValue("geometry", self.saveGeometry())
        workbench.settings.setValue("layout", workbench.docks.layout)
        workbench.close(keep_work=not self._may_ask)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.workbench.files.notice_change_on_disk()
        super().changeEvent(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab passes over the panels that are behind other tabs."""
        while super().focusNextPrevChild(forward):
            if not self.workbench.docks.is_behind_a_tab(self.focusWidget()):
                return True
        return False

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _local_paths(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        event.acceptProposedAction()
        self.workbench.files.open(_local_paths(event.mimeData()))

    def _start_solver(self) -> None:
        if not self._closed:
            self.workbench.figures.solver.start()

    def _restore_layout(self) -> None:
        geometry, layout = map(self.workbench.settings.value, ("geometry", "layout"))
        if isinstance(geometry, QByteArray):
            self.restoreGeometry(geometry)
        if isinstance(layout, QByteArray):
            self.restoreState(layout, self.workbench.docks.stamp)

    def _show_title(self) -> None:
        # Qt shows the mark for unsaved work at "[*]", and takes a doubled one literally.
        title = self.workbench.files.title.replace("[*]", "[*][*]")
        self.setWindowTitle(f"{title}[*] — Leapcount")
        if self.isWindowModified() != self.workbench.document.modified:  # Setting it is slow.
            self.setWindowModified(self.workbench.document.modified)


def _local_paths(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
