import pytest
from PySide6.QtWidgets import QApplication

FEATURES = ["painting", "viewing", "level_shape", "help"]


@pytest.fixture
def bench(open_window):
    """A window on one flat level of 20×8, with only the features that edit it."""
    yield open_window(features=FEATURES)
    QApplication.clipboard().clear()
