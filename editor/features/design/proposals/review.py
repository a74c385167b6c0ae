"""The proposals under review: the search for them, the one chosen, and whether they still hold."""

from collections.abc import Callable
from functools import partial
from string import ascii_uppercase
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from editor.shell.workbench import Workbench
from solver_core.analysis.difference import Difference
from solver_core.design.proposal import Offer, Proposal
from solver_core.errors import LeapcountError
from solver_core.model import Level, Pack
from solver_core.runtime.job import Job

_JOB = "proposals"
Store = Callable[[Offer, Pack], Pack]
Aim = Callable[[Pack], object]


class ProposalRequest(NamedTuple):
    title: str
    pack: Pack
    level: Level
    """The pack and the open level when it was made."""
    again: Callable[[], object] | None
    store: Store | None
    aim: Aim | None


class Review(QObject):
    changed = Signal()
    began = Signal()
    arrived = Signal()
    ended = Signal()

    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self._workbench = workbench
        self._document, self._canvas = workbench.document, workbench.canvas
        self.request: ProposalRequest | None = None
        self.offer: Offer | None = None
        """None while the search runs."""
        self.index = 0
        self.difference: Difference | None = None
        """Of the chosen proposal."""
        self.progress: tuple[float | None, str] = (None, "")
        self._document.loaded.connect(self.discard)
        self._document.changed.connect(self._follow_document)
        self._document.level_opened.connect(self._follow_document)
        self._canvas.preview_changed.connect(self.changed)

    def search(
        self,
        title: str,
        work: Callable[[Job], Offer],
        again: Callable[[], object] | None = None,
        store: Store | None = None,
        aim: Aim | None = None,
    ) -> None:
        """Look for changes to the open level in a background job, once the engine is ready.

        `title` names the search and the undo step. `again` repeats it after an edit.
        With `store`, the proposals are not alternatives: it puts them all in the pack.
        `aim` reads what is aimed for from a pack, if that depends on more than the level.
        """
        self._hide_preview()
        document = self._document
        self.request = ProposalRequest(title, document.pack, document.level, again, store, aim)
        self.offer, self.difference, self.progress = None, None, (None, "")
        self._workbench.jobs.start(
            _JOB,
            work,
            self._receive,
            title=title,
            on_progress=self._note_progress,
            on_error=self._fail,
            on_cancel=self.discard,
        )
        self.began.emit()
        self.changed.emit()

    @property
    def proposals(self) -> tuple[Proposal, ...]:
        return self.offer.proposals if self.offer else ()

    @property
    def names(self) -> list[str]:
        return [
            f"For {each.skill.name}" if each.skill else f"Option {ascii_uppercase[index]}"
            for index, each in enumerate(self.proposals)
        ]

    @property
    def keeps_all(self) -> bool:
        return self.request is not None and self.request.store is not None

    @property
    def replaced(self) -> int:
        """How many of the pack's variants, which may hold edits, the proposals would replace."""
        if self.request is None:
            return 0
        slips = {each.skill.slip for each in self.proposals if each.skill}
        old = self._document.pack.variants_of(self.request.level.id)
        return sum(each.variant_slip in slips for each in old)

    @property
    def chosen(self) -> Proposal | None:
        return self.proposals[self.index] if self.proposals else None

    @property
    def elsewhere(self) -> bool:
        """The open level is not the one that was searched."""
        return self.request is not None and self.request.level.id != self._document.level.id

    @property
    def stale(self) -> bool:
        """The level, characters, skills or aim have changed since. Undo can reverse that."""
        if self.request is None:
            return False
        then, now, aim = self.request.pack, self._document.pack, self.request.aim
        same_figures = then.characters == now.characters and then.skills == now.skills
        if not (same_figures and self.request.level == self._document.level):
            return True
        return aim is not None and aim(then) != aim(now)

    @property
    def applicable(self) -> bool:
        return self.chosen is not None and not self.stale

    @property
    def previewing(self) -> bool:
        return self.chosen is not None and self._canvas.preview is self.chosen.level

    def preview(self, index: int) -> None:
        """Choose a proposal and, unless it is stale, show it on the canvas."""
        self.index = index
        assert self.chosen is not None
        self.difference = self.chosen.difference
        if self.applicable:
            self._canvas.end_mode()
            self._canvas.show_preview(self.chosen.level)
            if bounds := self.difference.bounds:
                self._canvas.reveal(bounds, flash=False)
        self.changed.emit()

    def preview_next(self) -> None:
        self.preview((self.index + self.previewing) % len(self.proposals))

    def toggle_preview(self) -> None:
        """Flip between the level as it is and as proposed, leaving the view where it is."""
        if self.applicable and self.chosen:
            self._canvas.show_preview(None if self.previewing else self.chosen.level)

    def apply(self) -> None:
        request, offer, proposal = self.request, self.offer, self.chosen
        if request is None or offer is None or proposal is None or self.stale:
            return
        if request.store:
            done = self._document.apply(request.title, partial(request.store, offer))
        else:
            done = self._document.edit_level(request.title, proposal.level)
        if done:
            self.discard()

    def discard(self) -> None:
        if self.request is None:
            return
        self._hide_preview()
        self.request = self.offer = self.difference = None
        self._workbench.jobs.cancel(_JOB)
        self.changed.emit()
        self.ended.emit()

    def _receive(self, offer: Offer) -> None:
        self.offer, self.index = offer, 0
        # A playtest or a stroke that is under way keeps the canvas and the keyboard.
        if self.stale or self._canvas.mode:
            self.difference = self.chosen.difference if self.chosen else None
            self.changed.emit()
            return
        if self.proposals:
            self.preview(0)
        self.changed.emit()
        self.arrived.emit()

    def _fail(self, error: Exception) -> None:
        if isinstance(error, LeapcountError):
            self._receive(Offer(note=f"The search stopped: {error}"))
        else:
            self.discard()
            self._workbench.notices.report(error)

    def _note_progress(self, fraction: float | None, text: str) -> None:
        self.progress = fraction, text
        self.changed.emit()

    def _follow_document(self) -> None:
        if self.request is None:
            return
        if all(level.id != self.request.level.id for level in self._document.pack.all_levels):
            self.discard()
            return
        if self.stale:
            self._hide_preview()
        self.changed.emit()

    def _hide_preview(self) -> None:
        if self.previewing:
            self._canvas.show_preview(None)
