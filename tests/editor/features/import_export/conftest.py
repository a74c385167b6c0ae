import pytest
from PySide6.QtWidgets import QFileDialog

from editor.features.import_export.importing.dialog import ImportDialog


@pytest.fixture
def dialog_of(qtbot):
    """Waits for a window's import dialog, and for what it is reading."""

    def wait(workbench):
        def shown():
            return [it for it in workbench.window.findChildren(ImportDialog) if it.isVisible()]

        qtbot.waitUntil(lambda: bool(shown()) and workbench.jobs.idle, timeout=60_000)
        return shown()[0]

    return wait


@pytest.fixture
def answer_file_dialogs(monkeypatch):
    def answer(path):
        for name in ("getOpenFileName", "getSaveFileName"):
            monkeypatch.setattr(QFileDialog, name, lambda *_: (str(path), ""))
        monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(path)], ""))
        monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(path))

    return answer
