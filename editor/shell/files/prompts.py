"""The dialogs for opening and saving."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

SUFFIX = ".leap"
_PACKS = f"Leapcount packs (*{SUFFIX})"


def ask(parent: QWidget, question: str, detail: str, safe: str, risky: str) -> str | None:
    """The text of the button that was pressed, or None for Cancel. `safe` may be empty."""
    box = QMessageBox(QMessageBox.Icon.Warning, "Leapcount", "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"{question}\n\n{detail}")
    cancel = box.addButton(QMessageBox.StandardButton.Cancel)
    box.addButton(risky, QMessageBox.ButtonRole.DestructiveRole)
    box.setDefaultButton(box.addButton(safe, QMessageBox.ButtonRole.AcceptRole) if safe else cancel)
    box.exec()
    pressed = box.clickedButton()
    box.deleteLater()
    return None if pressed in (None, cancel) else pressed.text()


def choose_files(parent: QWidget, folder: Path, suffixes: Sequence[str]) -> list[Path]:
    patterns = " ".join(f"*{suffix}" for suffix in dict.fromkeys((SUFFIX, *suffixes)))
    kinds = f"Packs and levels ({patterns});;{_PACKS};;All files (*)"
    return [
        Path(name) for name in QFileDialog.getOpenFileNames(parent, "Open", str(folder), kinds)[0]
    ]


def choose_destination(parent: QWidget, suggestion: Path) -> Path | None:
    """The name always ends in .leap, so that saving cannot overwrite an imported file."""
    name, _ = QFileDialog.getSaveFileName(parent, "Save as", str(suggestion), _PACKS)
    if not name:
        return None
    if name.casefold().endswith(SUFFIX):
        return Path(name)
    path = Path(name + SUFFIX)
    if path.exists() and not ask(parent, f"Replace “{path.name}”?", "It exists.", "", "Replace"):
        return None
    return path
