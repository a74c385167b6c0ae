"""Random input to any visible widget, so that new panels and dialogs are covered too."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QDialogButtonBox,
    QDockWidget,
    QLabel,
    QLineEdit,
    QMainWindow,
    QMenu,
    QToolBar,
    QWidget,
)

from tests.editor.gestures import CONTROL, LEFT, PLAIN, RIGHT, SHIFT
from tests.monkey import inputs
from tests.monkey.sandbox import NAMES

KEYS = (
    *("Left", "Right", "Up", "Down", "Home", "End", "PgUp", "PgDown", "Shift+Right", "Shift+Down"),
    *("Space", "Return", "Return", "Del", "Backspace", "Tab", "Shift+Tab", "Esc", "F2", "Menu"),
    *("Ctrl+Z", "Ctrl+Y", "Ctrl+A", "Ctrl+C", "Ctrl+V", "Ctrl+D"),
)
_CONTROLS = QAbstractButton | QAbstractSpinBox | QLineEdit | QComboBox | QAbstractItemView


def use_any_widget(rng, window):
    """Do something to one of the widgets that can be seen in `window`."""
    seen = [
        widget
        for widget in (window, *window.findChildren(QWidget))
        if widget.isVisible()
        and widget.isEnabled()
        and widget.window() is window
        and not widget.visibleRegion().isEmpty()
        and not _moves_a_dock(widget)
    ]
    if not seen:
        return
    weights = [_weight(widget) for widget in seen]
    (widget,) = rng.choices(seen, weights)
    if isinstance(window, QMenu):
        yield inputs.mouse("Click", window, _somewhere(rng, window))
    elif isinstance(widget, QAbstractSpinBox) or isinstance(widget.parent(), QAbstractSpinBox):
        yield from _turn(rng, widget)
    elif isinstance(widget, QLineEdit):
        yield from fill_in(widget, rng.choice(NAMES))
        yield inputs.key(rng.choice(("Tab", "Return", "Backspace")))
    elif isinstance(widget, QAbstractButton):
        yield inputs.mouse(
            "Click", widget, QPoint(min(8, widget.width() // 2), widget.height() // 2)
        )
    else:
        yield from _use_mouse_or_keys(rng, widget)


def fill_in(field, text):
    yield inputs.focus(field)
    yield inputs.key("Ctrl+A")
    yield inputs.write(text)


def _turn(rng, box):
    if rng.random() < 0.5:
        yield from fill_in(box, str(rng.choice((0, 1, 1, 2, 3, 5, 8, 20, 40, 100, 999))))
        yield inputs.key("Tab")
    else:
        yield inputs.focus(box)
        yield inputs.key(rng.choice(("Up", "Down", "PgUp", "PgDown")))


def _use_mouse_or_keys(rng, widget):
    start, end = _somewhere(rng, widget), _somewhere(rng, widget)
    modifiers = rng.choice((PLAIN, PLAIN, PLAIN, SHIFT, CONTROL))
    match rng.choice(("click", "click", "double", "drag", "wheel", "hover", "keys", "keys")):
        case "click":
            yield inputs.mouse("Click", widget, start, rng.choice((LEFT, LEFT, RIGHT)), modifiers)
        case "double":
            yield inputs.mouse("DClick", widget, start)
        case "drag":
            window = widget.window()
            start, end = widget.mapTo(window, start), widget.mapTo(window, end)
            yield inputs.mouse("Press", window, start)
            yield inputs.mouse("Move", window, (start + end) / 2)
            if rng.random() < 0.3:
                yield inputs.key(rng.choice(KEYS))
            yield inputs.mouse("Move", window, end)
            yield inputs.mouse("Release", window, end)
        case "wheel":
            yield inputs.wheel(widget, start, rng.choice((-2, -1, 1, 2)), modifiers)
        case "hover":
            yield inputs.hover(widget, start)
            yield inputs.mouse("Move", widget, end)
        case "keys" if widget.focusPolicy() != Qt.FocusPolicy.NoFocus:
            yield inputs.focus(widget)
            for name in rng.choices(KEYS, k=3):
                yield inputs.key(name)


def _weight(widget):
    if isinstance(widget.parent(), QDialogButtonBox | QToolBar):
        return 2
    return 1 if isinstance(widget, QLabel) else 12 if isinstance(widget, _CONTROLS) else 4


def _moves_a_dock(widget):
    """Tearing docks off is Qt's own business, and needs a window manager."""
    in_title = isinstance(widget.parent(), QDockWidget) and isinstance(widget, QAbstractButton)
    return in_title or isinstance(widget, QDockWidget | QMainWindow)


def _somewhere(rng, widget):
    box = widget.visibleRegion().boundingRect()
    return QPoint(rng.randint(box.left(), box.right()), rng.randint(box.top(), box.bottom()))
