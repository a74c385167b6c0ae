"""One character's card."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from editor.features.characters import explanations
from editor.features.characters.abilities import abilities
from editor.features.characters.card_notes import CardNote, CardNotesView
from editor.features.characters.card_text import CardText
from editor.features.characters.figure_label import FigureLabel
from editor.widgets import Badge, ElidedLabel, Theme, faded, plain_label, set_role, tooltip
from editor.widgets.controls import icon_button
from editor.widgets.layouts import STRETCH, column, row
from solver_core.model import Character, Status

_MARGIN = 8
_BADGE = 13
_BAR = 3


class Card(QWidget):
    """It keeps one height whatever the status, so that painting never moves the cards below."""

    picked = Signal()
    edit_asked = Signal()
    copy_asked = Signal()
    stepped = Signal(int)

    def __init__(self, theme: Theme, parent: QWidget) -> None:
        super().__init__(parent)
        self._theme = theme
        self._badge: Badge | None = None
        self._drawn: tuple[float | None, bool, bool] = (None, False, False)
        self._character: Character | None = None
        self._shown: object = None
        self.is_chosen = False
        self.name = ElidedLabel(parent=self, role="heading")
        self.not_meant = ElidedLabel("not meant for it", self, role="muted")
        self.not_meant.setToolTip(tooltip(explanations.NOT_MEANT))
        self.change = FigureLabel(self)
        self.caption = plain_label("difficulty", self, role="muted")
        self.headline = FigureLabel(self)
        self.clears = FigureLabel(self)
        self.paths = FigureLabel(self)
        self.shortest = FigureLabel(self)
        self.abilities = ElidedLabel(parent=self, role="muted")
        self.status_line = FigureLabel(self)
        self.detail = plain_label(parent=self, wrap=True)
        self.notes = CardNotesView(self)
        self.copy_button = icon_button("copy", "Copy exact path count", self)
        self.copy_button.setIconSize(QSize(12, 12))
        self.copy_button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.copy_button.clicked.connect(self.copy_asked)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._lay_out()

    def _lay_out(self) -> None:
        line = self.fontMetrics().height()
        self.headline.setFixedHeight(round(line * 1.35))
        self.copy_button.setFixedSize(line + 2, line + 2)
        for label in (self.headline, self.change, self.paths, self.status_line):
            label.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        self.detail.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

        labels = self.name, (self.not_meant, 1), STRETCH, self.change, self.caption, self.headline
        header = row(*labels, spacing=6, margins=(_BADGE + 6, 0, 0, 0))
        shortest = row((self.shortest, 1), self.paths, self.copy_button, spacing=2)
        traits = row((self.abilities, 1), self.status_line)
        body = (self.clears, shortest, traits, self.detail, self.notes)
        lines = column(header, _BAR + 5, *body, STRETCH, spacing=0)
        whole = row(lines, on=self, margins=(_MARGIN, 4, _MARGIN, 4))
        # Room for the header, the bar, two lines of a note and its buttons.
        whole.addStrut(self.headline.minimumHeight() + _BAR + 3 * line + 11)

    def show_character(self, character: Character, badge: Badge, meant: bool, chosen: bool) -> None:
        if character != self._character:
            self._character = character
            self.name.setText(character.label)
            self.abilities.setText(abilities(character))
            tip = f"{abilities(character)}\nRuns {character.speed} tiles a second"
            for label in (self.name, self.abilities):
                label.setToolTip(tooltip(tip, character.label))
            self.setAccessibleName(character.label)
        self.not_meant.setVisible(not meant)
        if (badge, chosen) != (self._badge, self.is_chosen):
            self._badge, self.is_chosen = badge, chosen
            self.update()

    def show_figures(self, text: CardText, notes: Sequence[CardNote], can_copy: bool) -> None:
        self.notes.show_notes(notes)
        # A note that says where the character is stuck replaces the general explanation.
        explained = text.status is Status.UNBEATABLE and any(note.text for note in notes)
        shown = text, explained, can_copy, self.not_meant.isHidden()
        if shown != self._shown:  # Most news of figures concerns other cards or other levels.
            self._shown = shown
            self._show_text(text, explained, can_copy)

    def _show_text(self, text: CardText, explained: bool, can_copy: bool) -> None:
        has_figures = text.status in (Status.OK, None)
        rated = text.status is Status.OK and text.difficulty is not None
        self.caption.setVisible(rated and self.not_meant.isHidden())
        self.headline.show_line(text.headline)
        self.change.show_line(text.change)
        for label, line in (
            (self.clears, text.clears),
            (self.paths, text.paths),
            (self.shortest, text.shortest),
            (self.status_line, text.status_line),
        ):
            label.show_line(line)
            label.setVisible(has_figures)
        self.abilities.setVisible(has_figures)
        self.copy_button.setVisible(text.status is Status.OK)
        self.copy_button.setEnabled(can_copy)
        self.copy_button.setToolTip(
            "Copy the exact number of paths" if can_copy else "The exact number is not counted yet"
        )
        self.detail.setText(text.detail.text)
        self.detail.setVisible(not has_figures and not explained)
        set_role(self.detail, "dimmed" if text.detail.stale else "")
        lines = (text.headline, text.clears, text.paths, text.shortest, text.detail)
        self.setAccessibleDescription(". ".join(line.text for line in lines if line.text))
        # Repainting the card repaints every label on it, which is too much for each frame.
        drawn = (text.difficulty, text.headline.stale, self.not_meant.isHidden())
        if drawn != self._drawn:
            self._drawn = drawn
            self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.picked.emit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.picked.emit()
        self.edit_asked.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        match event.key():
            case Qt.Key.Key_Space:
                self.picked.emit()
            case Qt.Key.Key_Return | Qt.Key.Key_Enter:
                self.picked.emit()
                self.edit_asked.emit()
            case Qt.Key.Key_Up:
                self.stepped.emit(-1)
            case Qt.Key.Key_Down:
                self.stepped.emit(1)
            case _:
                super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._badge is None:
            return
        colours, colour = self._theme.colours, self._badge.colour
        frame = QPen(faded(colour, 1), 2) if self.is_chosen else QPen(colours.border, 1)
        if self.hasFocus():
            frame = QPen(colours.text, frame.width(), Qt.PenStyle.DotLine)
        difficulty, stale, meant = self._drawn
        inset = frame.width() / 2
        outline = QRectF(self.rect()).adjusted(inset, inset, -inset, -inset)
        header = QRectF(self.headline.geometry())
        bar = QRectF(_MARGIN, header.bottom() + 1, self.width() - 2 * _MARGIN, _BAR)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(frame)
            painter.setBrush(colours.base if meant else colours.window)
            painter.drawRoundedRect(outline, 7, 7)
            self._badge.paint(painter, QPointF(_MARGIN + _BADGE / 2, header.center().y()), _BADGE)
            painter.fillRect(bar, faded(colours.border, 0.6))
            bar.setWidth(bar.width() * (difficulty or 0))
            painter.fillRect(bar, faded(colour, 0.4 if stale else 1))
