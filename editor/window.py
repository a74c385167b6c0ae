"""The main window, which only wires the parts together."""

from collections.abc import Iterable

from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QMainWindow

from editor.features import install_features
from editor.workbench import Workbench
from solver_core.model import Pack


class MainWindow(QMainWindow):
    def __init__(self, pack: Pack, features: Iterable[str] | None = None) -> None:
        super().__init__()
        self.resize(1366, 740)
        self.workbench = Workbench(self, pack)
        install_features(self.workbench, features)
        self.workbench.lay_out()
        self.workbench.canvas.setFocus()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.workbench.close()
