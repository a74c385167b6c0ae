"""The panel in which the designer compares proposals and applies one."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QShortcut
from PySide6.QtWidgets import QAbstractItemView, QFrame, QPushButton, QScrollArea, QTabBar, QWidget

from editor.features.design.proposals.details import ProposalDetails
from editor.features.design.proposals.review import Review
from editor.shell.workbench import Workbench
from editor.widgets import ElidedLabel, menu_text, plain_label, set_role, tooltip
from editor.widgets.controls import ProgressBar, compact_button
from editor.widgets.layouts import NO_MARGINS, STRETCH, column, row
from editor.widgets.text import Role
from solver_core.phrasing import plural

_NOTHING_YET = "Repairs and tunings from the Design menu are previewed here before you apply them."


class ProposalsPanel(QWidget):
    def __init__(self, review: Review, workbench: Workbench) -> None:
        super().__init__(workbench.window)
        self._review, self._workbench = review, workbench
        self._detailed: object = None
        self.details: ProposalDetails | None = None

        self.title = ElidedLabel(parent=self, role="heading")
        self.tabs = QTabBar(self, usesScrollButtons=False, elideMode=Qt.TextElideMode.ElideRight)
        self.tabs.setAccessibleName("Proposals")
        self.tabs.currentChanged.connect(review.preview)
        self.tabs.tabBarClicked.connect(self._preview_again)
        self.bar = ProgressBar(self)

        page = QWidget()
        self.note = plain_label(parent=page, wrap=True)
        self.limits = plain_label(parent=page, role="muted", wrap=True)
        self._page = column(self.note, self.limits, STRETCH, on=page, margins=NO_MARGINS)
        scroller = QScrollArea(self, widgetResizable=True)
        scroller.setFrameShape(QFrame.Shape.NoFrame)
        scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scroller.setAccessibleName("Details of the proposal")
        scroller.setMinimumHeight(30)
        scroller.setWidget(page)

        self._row = row(spacing=4)
        self.apply_button = self._button("Apply", review.apply, "Make it one undo step (Enter)")
        self.preview_button = self._button(
            "Preview", review.toggle_preview, "Flip between the proposal and the level as it is"
        )
        self.preview_button.setCheckable(True)
        self.back_button = self._button("Open its level", self._go_back)
        self.again_button = self._button("Search again", self._search_again)
        self._row.addStretch()
        self.discard_button = self._button("Discard", review.discard)

        parts = self.title, self.tabs, self.bar, (scroller, 1), self._row
        column(*parts, on=self, spacing=3, margins=(6, 2, 4, 4))
        self.setFocusProxy(scroller)
        # During a preview, Escape has to work whichever panel has the focus.
        self._escape = QShortcut(Qt.Key.Key_Escape, workbench.window, self._back_to_editing)
        review.changed.connect(self._refresh)
        workbench.view.skill_changed.connect(self._refresh)
        self._refresh()

    def take_focus(self) -> None:
        """Take the focus, except from a text field, where Enter must not apply a proposal."""
        focused = self.window().focusWidget()
        typing = focused and focused.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
        # A list whose names can be edited has that attribute even while none is being edited.
        if not typing or isinstance(focused, QAbstractItemView):
            (self.tabs if self._review.proposals else self.discard_button).setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focused = self.focusWidget()
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            (focused if isinstance(focused, QPushButton) else self.apply_button).click()
        elif event.key() == Qt.Key.Key_Escape:
            self._back_to_editing()
        else:
            super().keyPressEvent(event)

    def _button(self, text: str, run: Callable[[], object], tip: str = "") -> QPushButton:
        button = compact_button(text, self)
        button.setToolTip(tip)
        button.clicked.connect(lambda: run())
        self._row.addWidget(button)
        return button

    def _back_to_editing(self) -> None:
        if self._review.previewing:
            self._review.toggle_preview()
        self._workbench.canvas.setFocus()

    def _refresh(self) -> None:
        review, request = self._review, self._review.request
        searching = request is not None and review.offer is None
        self.title.setText(request.title if request else "")
        self.title.setToolTip(tooltip(self.title.text()))
        self.title.setVisible(request is not None)
        self.bar.setVisible(searching)
        self.bar.show_fraction(review.progress[0] if searching else 0)
        text, role = self._note()
        self.note.setText(text)
        self.note.setVisible(bool(text))
        set_role(self.note, role)
        self.limits.setText(review.offer.limits if review.offer else "")
        self.limits.setVisible(bool(self.limits.text()))
        self._show_proposals()

        verb = "Replace" if review.replaced else "Add all" if review.keeps_all else "Apply"
        self.apply_button.setText(verb)
        for button in (self.apply_button, self.preview_button):
            button.setVisible(review.applicable)
            button.setEnabled(review.applicable)
        self.preview_button.setChecked(review.previewing)
        self._escape.setEnabled(review.previewing)
        self.back_button.setVisible(review.elsewhere)
        repeatable = request is not None and request.again is not None
        self.again_button.setVisible(repeatable and review.stale and not review.elsewhere)
        self.discard_button.setVisible(request is not None)
        self.discard_button.setText("Cancel" if searching else "Discard")

    def _note(self) -> tuple[str, Role]:
        review = self._review
        if review.request is None:
            return _NOTHING_YET, "muted"
        if review.elsewhere:
            return f"This is for another level: {review.request.level.label}.", "warning"
        if review.stale:
            return "Out of date: the level, its target or the characters have changed.", "warning"
        if review.offer is None:
            return review.progress[1] or "Searching…", "muted"
        note = review.offer.note
        if review.replaced:
            note += f" They would replace {plural(review.replaced, 'variant')}."
        return note, "warning" if review.offer.missed or review.replaced else ""

    def _show_proposals(self) -> None:
        review, skill = self._review, self._workbench.view.skill
        shown = review.offer, review.index, skill, review.stale
        if shown == self._detailed:
            return
        self._detailed = shown
        self.tabs.blockSignals(True)
        names = [menu_text(name) for name in review.names]
        if names != [self.tabs.tabText(index) for index in range(self.tabs.count())]:
            while self.tabs.count():
                self.tabs.removeTab(0)
            for name in names:
                self.tabs.addTab(name)
        self.tabs.setCurrentIndex(review.index)
        self.tabs.blockSignals(False)
        self.tabs.setVisible(bool(review.proposals))
        if self.details:
            self.details.hide()
            self.details.deleteLater()
            self.details = None
        if review.request and review.chosen:
            skill = review.chosen.skill or skill
            self.details = ProposalDetails(review.chosen, review.request.pack, skill, review.stale)
            self._page.insertWidget(1, self.details)

    def _preview_again(self, index: int) -> None:
        if index == self._review.index:
            self._review.preview(index)

    def _go_back(self) -> None:
        if request := self._review.request:
            self._workbench.reveal(request.level.id)
            if self._review.proposals:
                self._review.preview(self._review.index)

    def _search_again(self) -> None:
        if self._review.request and self._review.request.again:
            self._review.request.again()
