"""The attempts made in this window's playtests."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFileDialog

from editor.shell.workbench import Workbench
from solver_core.errors import LeapcountError
from solver_core.formats.attempts import Recording, save_attempts
from solver_core.formats.overwrite import OverwriteGuard
from solver_core.model.attempts import RecordedAttempt
from solver_core.phrasing import plural

if TYPE_CHECKING:
    from solver_core.playtest.session import Session


class PlayLog:
    def __init__(self, workbench: Workbench) -> None:
        self._workbench = workbench
        self._entries: list[tuple[object, RecordedAttempt]] = []
        """Each with the level's content and the character's traits, as they were played."""

    def __len__(self) -> int:
        return len(self._entries)

    def add(self, session: "Session") -> None:
        """A session that is not over counts as a loss."""
        played = session.level.content_key, session.character.traits
        self._entries.append((played, session.attempt))
        self._workbench.actions.refresh()

    def recording(self) -> Recording:
        """Without the attempts at a level, or by a character, that has been edited since."""
        pack = self._workbench.document.pack
        levels = {level.id: level for level in pack.all_levels}
        traits = {character.id: character.traits for character in pack.characters}
        attempts = [
            attempt
            for played, attempt in self._entries
            if attempt.level in levels
            and played == (levels[attempt.level].content_key, traits.get(attempt.character))
        ]
        outdated = len(self) - len(attempts)
        note = f"Left out: {plural(outdated, 'attempt')} from before an edit."
        return Recording(attempts, (note,) if outdated else ())

    def save(self) -> None:
        workbench, recording = self._workbench, self.recording()
        if not recording.attempts:
            text = "Every attempt is from before an edit. Play again, or undo the edit."
            workbench.notices.post("playtest.saved", text, "warning")
            return
        suggestion = str(workbench.files.folder / "plays.csv")
        name, _ = QFileDialog.getSaveFileName(
            workbench.window, "Save attempts", suggestion, "CSV (*.csv)"
        )
        if not name:
            return
        guard = OverwriteGuard(pack=workbench.document.pack, force=True)
        try:
            backups = save_attempts(recording.attempts, Path(name), guard)
        except LeapcountError as error:
            workbench.notices.report(error)
            return
        saved = "; ".join(
            [f"Saved {plural(len(recording.attempts), 'attempt')} to {name}", *backups]
        )
        workbench.notices.post("playtest.saved", " ".join([f"{saved}.", *recording.warnings]))
