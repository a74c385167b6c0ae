"""The column of cards."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from editor.features.characters import explanations
from editor.features.characters.card import Card
from editor.features.characters.card_notes import NoteSource
from editor.features.characters.card_text import CardLine, Figures, card_text
from editor.features.characters.dialog import edit_characters
from editor.features.characters.draft import DraftFigures
from editor.features.characters.figure_label import FigureLabel
from editor.features.characters.skill_switch import SkillSwitch
from editor.shell.workbench import Workbench
from editor.widgets import ElidedLabel, badge_of
from editor.widgets.controls import icon_button
from editor.widgets.layouts import NO_MARGINS, column, row
from solver_core import phrasing
from solver_core.model import Level, Status, digits


class CardsPanel(QWidget):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench.window)
        self._workbench = workbench
        self._sources: list[NoteSource] = []
        self._draft = DraftFigures(workbench)
        self.draft_label = ElidedLabel(parent=self, role="heading")
        self.draft_label.hide()
        self.cards: dict[str, Card] = {}
        self.skills = SkillSwitch(workbench, self)
        self.edit_button = icon_button("character", "Edit characters", self)
        self.edit_button.clicked.connect(self._edit_characters)
        self._scroll = QScrollArea(self, widgetResizable=True)
        self._list = QWidget(self._scroll)
        self.gap_flag = FigureLabel(self)
        self._column = column(on=self._list, spacing=4, margins=NO_MARGINS)
        self._column.addStretch(1)
        self._scroll.setWidget(self._list)
        self._scroll.setFrameShape(QFrame.Shape.NoFrame)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        top = row((self.skills, 1), self.edit_button, spacing=0)
        parts = top, self.draft_label, (self._scroll, 1), self.gap_flag
        column(*parts, on=self, spacing=3, margins=(2, 0, 6, 0))

        workbench.figures.changed.connect(self.refresh)
        self._draft.query.changed.connect(self.refresh)
        workbench.document.level_opened.connect(self.refresh)
        workbench.view.character_changed.connect(self._show_chosen)
        self.refresh()

    @property
    def chosen(self) -> Card:
        return self.cards[self._workbench.view.character.id]

    def add_notes(self, source: NoteSource) -> None:
        """Ask `source` for each card's note whenever the figures change, and on `refresh`."""
        self._sources.append(source)

    def show_draft(self, level: Level | None) -> None:
        """Show a level outside the pack in place of the open one, until called with None."""
        self.draft_label.setText(f"{level.label}: not in the pack" if level else "")
        self.draft_label.setVisible(level is not None)
        self._draft.follow(level)

    def refresh(self) -> None:
        workbench = self._workbench
        pack, (figures, level) = workbench.document.pack, self._shown()
        sources = () if self._draft.level else self._sources
        progress = workbench.figures.progress()
        self._match_cards([character.id for character in pack.characters])
        for character in pack.characters:
            card = self.cards[character.id]
            card.show_character(
                character,
                badge_of(pack, character.id),
                meant=level.is_meant_for(character.id),
                chosen=character.id == workbench.view.character.id,
            )
            card.show_figures(
                card_text(figures, progress, level, character, workbench.view.skill),
                [note for source in sources if (note := source(character.id))],
                self.can_copy(character.id),
            )
        self.gap_flag.show_line(self._gap_line())

    def choose_neighbour(self, step: int) -> None:
        characters, view = self._workbench.document.pack.characters, self._workbench.view
        position = (characters.index(view.character) + step) % len(characters)
        view.choose_character(characters[position].id)

    def can_copy(self, character_id: str) -> bool:
        return bool(self._exact_count(character_id))

    def _shown(self) -> tuple[Figures, Level]:
        if self._draft.level:
            return self._draft, self._draft.level
        return self._workbench.figures, self._workbench.document.level

    def _exact_count(self, character_id: str) -> int | None:
        figures, level = self._shown()
        analysis = figures.analysis(level.id)
        result = analysis.results.get(character_id) if analysis else None
        return result.winning if result else None

    def _copy(self, character_id: str) -> None:
        if count := self._exact_count(character_id):
            text = digits(count)
            QGuiApplication.clipboard().setText(text)
            self._workbench.say(
                f"Copied the number of paths: {phrasing.plural(len(text), 'digit')}"
            )

    def _match_cards(self, ids: list[str]) -> None:
        if ids == list(self.cards):
            return
        old = self.cards
        self.cards = {id_: old.pop(id_) if id_ in old else self._new_card(id_) for id_ in ids}
        for card in old.values():
            card.hide()
            card.deleteLater()
        before: QWidget = self.edit_button
        for position, card in enumerate(self.cards.values()):
            self._column.insertWidget(position, card)
            self.setTabOrder(before, card)
            self.setTabOrder(card, card.copy_button)
            before = card.copy_button
        self.setFocusProxy(self.cards[ids[0]])

    def _new_card(self, character_id: str) -> Card:
        card = Card(self._workbench.theme, self._list)
        card.picked.connect(partial(self._pick, character_id))
        card.copy_asked.connect(partial(self._copy, character_id))
        card.edit_asked.connect(self._edit_characters)
        card.stepped.connect(self._step)
        return card

    def _pick(self, character_id: str) -> None:
        # A card outlives its character until the next refresh.
        if any(each.id == character_id for each in self._workbench.document.pack.characters):
            self._workbench.view.choose_character(character_id)

    def _step(self, step: int) -> None:
        self.choose_neighbour(step)
        self.chosen.setFocus()

    def _show_chosen(self) -> None:
        self.refresh()
        self._scroll.ensureWidgetVisible(self.chosen, 0, 0)

    def _edit_characters(self) -> None:
        edit_characters(self._workbench)

    def _gap_line(self) -> CardLine:
        workbench = self._workbench
        pack, slip, (figures, level) = workbench.document.pack, workbench.view.slip, self._shown()
        offsets = pack.target.offsets if pack.target else {}
        rated, stale, planned = [], False, ""
        for character in pack.characters:
            if level.is_meant_for(character.id):
                figure = figures.figure(
                    level.id,
                    character.id,
                    lambda r: 1.0 if r.status is Status.UNBEATABLE else r.difficulty(slip),
                )
                if figure is None:
                    return CardLine()
                if offset := offsets.get(character.id, 0):
                    planned = " than planned"
                rated.append((figure.value - offset, character.label))
                stale |= figure.stale
        if not rated:
            return CardLine()
        (low, easiest), (high, hardest) = min(rated), max(rated)
        if high - low <= pack.gap_limit:
            return CardLine()
        points = f"{100 * (high - low):.0f} points"
        beyond = ", beyond what the target curve asks for" if planned else ""
        tip = (
            f"{hardest} finds this level {points} harder than {easiest} does{beyond}. Your limit "
            f"is {100 * pack.gap_limit:g}: set it under Characters ▸ Skills and balance.\n"
        )
        text = f"Uneven: {points} harder for {hardest}{planned}"
        return CardLine(text, stale, tip + explanations.GAP, "warning")
