"""Ghosts that replay the best wins, or a crowd's plays, while the level is being edited."""

from editor.features.playtest.ghosts.bar import GhostBar
from editor.features.playtest.ghosts.replay import Replay
from editor.shell.actions import Action
from editor.shell.workbench import Workbench


def install(workbench: Workbench) -> None:
    replay = Replay(workbench)
    workbench.add_above_canvas(GhostBar(replay, workbench))
    replay.changed.connect(workbench.actions.refresh)
    workbench.add_action(
        Action(
            "ghosts.show",
            "Ghosts",
            lambda: replay.show(not replay.shown),
            menu="Play",
            section=20,
            shortcut="F6",
            icon="ghost",
            tip="Watch the shortest win, the safest one, or a crowd of players",
            checked=lambda: replay.shown,
        ),
        toolbar=510,
    )
    workbench.add_action(
        Action(
            "ghosts.race",
            "Race all characters",
            replay.start_race,
            menu="Play",
            section=20,
            shortcut="Shift+F6",
        )
    )
    workbench.add_action(
        Action(
            "ghosts.pause",
            "Pause ghosts",
            lambda: replay.play(not replay.playing),
            menu="Play",
            section=20,
            shortcut="Ctrl+F6",
            enabled=lambda: replay.shown,
            checked=lambda: replay.shown and not replay.playing,
        )
    )
