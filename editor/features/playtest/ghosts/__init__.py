"""Ghosts that replay the best wins, or a crowd's plays, while the level is being edited."""

from functools import partial

from editor.features.playtest.ghosts.bar import GhostBar
from editor.features.playtest.ghosts.replay import Replay
from editor.shell.workbench import Workbench


def install(workbench: Workbench) -> None:
    replay = Replay(workbench)
    workbench.add_above_canvas(GhostBar(replay, workbench))
    replay.changed.connect(workbench.actions.refresh)
    add = partial(workbench.add_action, menu="Play", section=20)
    add(
        "ghosts.show",
        "Ghosts and time slider",
        lambda: replay.show(not replay.shown),
        "F6",
        icon="ghost",
        tip="Watch the movers, with the shortest win, the safest one or a crowd of players",
        checked=lambda: replay.shown,
        toolbar=510,
    )
    add("ghosts.race", "Race all characters", replay.start_race, "Shift+F6")
    add(
        "ghosts.pause",
        "Pause ghosts",
        lambda: replay.play(not replay.playing),
        "Ctrl+F6",
        enabled=lambda: replay.shown,
        checked=lambda: replay.shown and not replay.playing,
    )
    for id_, text, key, ticks in (("back", "Previous tick", ",", -1), ("on", "Next tick", ".", 1)):
        add(f"ghosts.{id_}", text, partial(replay.step, ticks), key, enabled=lambda: replay.shown)
