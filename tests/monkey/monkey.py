"""The monkey's random behaviours. Each yields gestures, and finds actions in the action table."""

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QUrl, Slot
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QDialog,
    QFileDialog,
    QLineEdit,
    QMessageBox,
)
from shiboken6 import isValid

from tests.editor.gestures import CONTROL, LEFT, PLAIN, RIGHT, SHIFT
from tests.monkey import inputs
from tests.monkey.inputs import Gesture, modal_widget, rest
from tests.monkey.recorder import EventRecorder
from tests.monkey.widgets import KEYS, use_any_widget

INTERRUPTIONS = (
    "edit.undo",
    "edit.redo",
    "level.delete",
    "level.next",
    "level.previous",
    "character",
)
_MODIFIERS = (PLAIN, PLAIN, PLAIN, PLAIN, SHIFT, CONTROL, Qt.KeyboardModifier.AltModifier)
_BUTTONS = (*[LEFT] * 8, RIGHT, Qt.MouseButton.MiddleButton)
_PLAYING = ("Right", "Right", "Right", "Space", "Space", "Left", "Up", "Down")


class Monkey(QObject):
    def __init__(self, window, sandbox, rng):
        super().__init__(QApplication.instance())
        self.window, self.sandbox, self.rng = window, sandbox, rng
        self.workbench = workbench = window.workbench
        self.document, self.canvas = workbench.document, workbench.canvas
        self.recorder = EventRecorder(workbench)
        self.wanted_file = None
        """What to give the next file dialog, in place of any file of the sandbox."""
        self.job_polls = 100
        """How many times it polls a job, 50 ms apart, before it cancels it."""
        self._decks = {}
        self._owed = {}
        self.shift_focus()
        window.installEventFilter(self)
        QDesktopServices.setUrlHandler("file", self, "launch")

    def eventFilter(self, watched, event):
        """The monkey would otherwise quit before its time."""
        if event.type() != QEvent.Type.Close:
            return False
        event.ignore()
        return True

    @Slot(QUrl)
    def launch(self, url):
        self.recorder.note("another program asked for")

    def confined(self, script):
        """`script`, kept out of file dialogs, in which it could reach any file of the machine."""
        while True:
            if isinstance(QApplication.activeModalWidget(), QFileDialog):
                yield from self._choose_file(QApplication.activeModalWidget())
            elif gesture := next(script, None):
                yield gesture
            else:
                return

    def shift_focus(self):
        """Favour a few behaviours and features: an even mix would never get deep into any."""
        rng, actions = self.rng, list(self.workbench.actions)
        usual = {
            self.paint: 20,
            self.any_action: 16,
            self.favourite_action: 14,
            self.use_panel: 24,
            self.interrupt: 6,
            self.hurry: 5,
            self.type_on_canvas: 4,
            self.undo_and_redo: 3,
            self.play: 2,
            self.wait: 4,
            self.resize_window: 0.5,
            self.edit_a_source_outside: 0.5,
        }
        self._weights = {
            behaviour: share * rng.choice((0.3, 1, 3)) for behaviour, share in usual.items()
        }
        families = dict.fromkeys(action.id.partition(".")[0] for action in actions)
        chosen = [self.deal("families", families) for _ in range(3)]
        self._favourites = [action for action in actions if action.id.partition(".")[0] in chosen]

    def step(self):
        if modal_widget() or (self.dialogs() and self.rng.random() < 0.5):
            yield from self.use_dialog()
        else:
            yield from self.rng.choices(list(self._weights), list(self._weights.values()))[0]()

    def deal(self, name, cards):
        """One of `cards`, so that all come up before any comes again."""
        if not self._decks.get(name):
            self._decks[name] = self.rng.sample(list(cards), len(cards))
        return self._decks[name].pop()

    def act(self, action_id, times=1):
        def trigger():
            self.workbench.actions.refresh()  # As opening a menu does.
            for _ in range(times):
                self.workbench.actions[action_id].trigger()

        if not modal_widget():
            yield Gesture(f"action {action_id} ×{times}", trigger, 1)

    def any_action(self):
        """One that is disabled when its turn comes is run as soon as it can be."""
        table = self.workbench.actions
        action = self.deal("actions", list(table))
        self._owed[action.id] = action
        for id_ in [id_ for id_ in self._owed if table[id_].isEnabled()]:
            yield from self._invoke(self._owed.pop(id_))

    def favourite_action(self):
        yield from self._invoke(self.rng.choice(self._favourites))

    def _invoke(self, action):
        if action.keys and self.rng.random() < 0.5 and not modal_widget():
            yield inputs.focus(action.scope or self.canvas)
            yield inputs.key(self.rng.choice(action.keys).toString())
        else:
            yield from self.act(action.id)

    def hurry(self):
        """Two actions with no turn of the event loop between, as when keys queue up."""
        table = self.workbench.actions
        first = self.rng.choice((*INTERRUPTIONS[:-1], "file.revert", "file.sample.tour"))
        second = self.rng.choice((self.rng.choice(self._favourites), self.rng.choice(list(table))))
        yield Gesture(
            f"actions {first} and {second.id}",
            lambda: (table[first].trigger(), table[second.id].trigger()),
            1,
        )

    def interrupt(self, how=None):
        """Change or remove the level or the character in the middle of whatever is going on."""
        how, situations = (
            how or self.deal("interruptions", INTERRUPTIONS),
            self.recorder.situations(),
        )
        before = self.document.pack, self.document.level
        yield from self._remove_character() if how == "character" else self.act(how)
        if before != (self.document.pack, self.document.level):
            for situation in situations:
                self.recorder.note(f"interruption in a {situation}")
                self.recorder.note(f"{how} in a {situation}")

    def paint(self, tool=None):
        rng, actions = self.rng, [action.id for action in self.workbench.actions]
        tool = tool or self.deal("tools", [id_ for id_ in actions if id_.startswith("tool.")])
        if rng.random() < 0.4:
            yield from self.act(rng.choice([id_ for id_ in actions if id_.startswith("tile.")]))
        yield from self.act(tool)
        if tool in ("tool.route", "tool.portal") and rng.random() < 0.7:
            yield from self.act(rng.choice([id_ for id_ in actions if id_.startswith("entity.")]))
        yield inputs.focus(self.canvas)
        how = rng.choice(_BUTTONS), rng.choice(_MODIFIERS)
        before, point = self.document.pack, self._near_the_level()
        yield inputs.mouse("Press", self.canvas, point, *how)
        for _ in range(rng.randint(0, 3)):
            point = self._near_the_level()
            yield inputs.mouse("Move", self.canvas, point, *how)
            if rng.random() < 0.12:
                yield from rng.choice(
                    (self.interrupt, self.interrupt, self.any_action, self._any_key)
                )()
                before = None
        yield inputs.mouse("Release", self.canvas, point, *how)
        if before not in (None, self.document.pack):
            self.recorder.note(f"edit with {tool}")

    def type_on_canvas(self):
        yield inputs.focus(self.canvas)
        for _ in range(4):
            yield from self._any_key()

    def undo_and_redo(self):
        for action_id in ("edit.undo", "edit.redo"):
            for _ in range(self.rng.randint(0, 5)):
                yield from self.act(action_id)

    def play(self):
        if not self.canvas.mode:
            yield from self.act(self.rng.choice(("play.level", "play.from_cursor", "play.pack")))
            yield rest(30)
        yield inputs.focus(self.canvas)
        for name in self.rng.choices(_PLAYING, k=4):
            yield inputs.key(name, "Press")
            yield rest(self.rng.choice((20, 120)))
            if self.rng.random() < 0.3:
                yield from self.rng.choice((self.interrupt, self.any_action, self._any_key))()
            yield inputs.key(name, "Release")
        if self.canvas.mode and self.rng.random() < 0.8:
            yield from self.act("play.level")

    def wait(self):
        yield rest(self.rng.choice((20, 60, 250)))

    def resize_window(self, size=None):
        size = size or self.rng.choice(((1366, 740), (1366, 740), (700, 480), (1900, 1000)))
        yield Gesture("leave full screen", self.window.showNormal, 1)
        yield Gesture(f"resize to {size}", lambda: self.window.resize(*size), 1)

    def edit_a_source_outside(self):
        rows = ["".join(self.rng.choices("....#^oE", k=6)) for _ in range(self.rng.randint(0, 3))]
        text = "\n".join([*rows, "S....G", self.rng.choice(("######", "##?"))])
        yield Gesture(f"grid.txt becomes {text!r}", lambda: self.sandbox.grid.write_text(text))

    def use_panel(self):
        yield from use_any_widget(self.rng, self.window)

    def dialogs(self):
        return [each for each in self.window.findChildren(QDialog) if each.isVisible()]

    def use_dialog(self):
        dialog = modal_widget() or self.rng.choice(self.dialogs())
        self.recorder.note(f"dialog {type(dialog).__name__}")
        if self.rng.random() < 0.85:
            for _ in range(3):
                if isValid(dialog) and dialog.isVisible() and modal_widget() in (None, dialog):
                    yield from use_any_widget(self.rng, dialog)
            return
        if not QApplication.activePopupWidget():
            yield inputs.focus(dialog.focusWidget() or dialog)
        yield inputs.key(self.rng.choice(("Return", "Esc")))

    def press(self, text, window=None):
        """Click the button whose text begins so, if it is on offer."""
        for button in (window or modal_widget() or self.window).findChildren(QAbstractButton):
            offered = button.isVisible() and button.isEnabled()
            if offered and button.text().replace("&", "").startswith(text):
                yield inputs.focus(button)
                yield inputs.mouse("Click", button)
                return

    def close_dialogs(self):
        for _ in range(50):
            dialog = modal_widget() or next(iter(self.dialogs()), None)
            if dialog is None:
                return
            yield Gesture(f"close {inputs.name_of(dialog)}", dialog.close, 1)
        raise AssertionError(f"{inputs.name_of(dialog)} will not close")

    def _any_key(self):
        yield inputs.key(self.rng.choice(KEYS))

    def _remove_character(self):
        yield from self.act("characters.edit")
        for dialog in self.dialogs():
            if isValid(dialog) and dialog.windowTitle() == "Characters" and not modal_widget():
                yield Gesture("remove the character", dialog.remove_button.click)
                yield Gesture("close the characters", dialog.close)

    def _near_the_level(self):
        level, rng = self.canvas.level, self.rng
        cell = rng.randint(-1, level.width), rng.randint(-1, level.height)
        point = self.canvas.view.centre(cell).toPoint()
        if self.canvas.rect().contains(point):
            return point
        return QPoint(rng.randrange(self.canvas.width()), rng.randrange(self.canvas.height()))

    def _choose_file(self, dialog):
        path, self.wanted_file = self.wanted_file or self._any_file(dialog), None
        if path:
            field = dialog.findChild(QLineEdit, "fileNameEdit")
            for gesture in (
                inputs.focus(field),
                Gesture(f"choose {path}", lambda: field.setText(str(path))),
                Gesture("accept the file", dialog.accept, 1),
            ):
                if not (isValid(dialog) and dialog.isVisible()):
                    return  # A pack that has just been read closes the old one's dialogs.
                yield gesture
            if isinstance(box := modal_widget(), QMessageBox) and box.parent() is dialog:
                yield Gesture("agree", box.buttons()[0].click, 1)
        if isValid(dialog) and dialog.isVisible():
            yield Gesture("choose no file", dialog.reject, 1)

    def _any_file(self, dialog):
        sandbox, rng = self.sandbox, self.rng
        if rng.random() < 0.1:
            return None
        if dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave:
            return sandbox.exports / rng.choice(("one", "ödd & <name>", "three.leap"))
        if dialog.fileMode() == QFileDialog.FileMode.Directory:
            return rng.choice((sandbox.exports, sandbox.exports, sandbox.grid.parent))
        return rng.choice(sandbox.files())
