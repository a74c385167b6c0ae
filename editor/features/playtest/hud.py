"""Lays the head-up display over the canvas."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from editor.canvas.viewport import Viewport
from editor.features.playtest import plates
from editor.features.playtest.plates import BAD, GOOD, INK, SOFT, WARNING, PlatePart, words
from editor.features.playtest.readout import Hint, Readout
from editor.widgets import Badge
from solver_core.model import KEYS
from solver_core.phrasing import percent
from solver_core.playtest.game import GameStage

_MARGIN, _GAP = 10, 6
_HURRY_SECONDS = 3


def paint_hud(painter: QPainter, view: Viewport, badge: Badge, readout: Readout) -> None:
    line = plates.row_height() + _GAP
    x = y = float(_MARGIN)
    for parts in filter(None, (_player(readout, badge), _clock(readout), _chance(readout))):
        if x > _MARGIN and x + plates.width_of(parts) > view.width - _MARGIN:
            x, y = _MARGIN, y + line
        x = plates.paint_plate(painter, QPointF(x, y), 0, parts).right() + _GAP
    y += line
    if readout.notes and readout.game.stage is not GameStage.RUNNING:
        rows = [[words(note, SOFT if index else INK)] for index, note in enumerate(readout.notes)]
        y = plates.paint_plate(painter, QPointF(_MARGIN, y), 0, *rows).bottom() + _GAP
    if readout.headline:
        _paint_banner(painter, view, y, readout)
    if readout.game.stage is not GameStage.RUNNING:
        rows = _wrapped(readout.hints, view.width - 2 * _MARGIN)
        top = view.height - _MARGIN - _GAP - len(rows) * plates.row_height()
        plates.paint_plate(painter, QPointF(view.width / 2, top), 0.5, *rows)


def _player(readout: Readout, badge: Badge) -> list[PlatePart]:
    character, pose = readout.game.session.character, readout.game.pose
    hearts = range(max(character.hearts, pose.hearts))
    keys = [key for bit, key in enumerate(KEYS) if pose.keys >> bit & 1]
    return [
        plates.shape(badge),
        words(character.label, bold=True),
        plates.space(0),
        *(plates.picture("tiles/heart", 1 if heart < pose.hearts else 0.22) for heart in hearts),
        *(plates.picture(f"tiles/{key.name.lower()}") for key in keys),
    ]


def _clock(readout: Readout) -> list[PlatePart]:
    session = readout.game.session
    slow = [words(f"1/{1 / readout.pace:.0f} speed", WARNING)] if readout.pace < 1 else []
    leg = []
    if session.leg_index is not None:
        legs = len(session.level.checkpoints) + 1
        leg = [words(f"Leg {session.leg_index + 1} of {legs}", bold=True)]
    if session.budget is None:
        return [*leg, *slow]
    left, speed = max(session.budget - readout.game.ticks, 0), session.character.speed
    colour = BAD if left <= min(_HURRY_SECONDS * speed, session.budget / 4) else INK
    seconds = words(f"{left / speed:,.1f} s", SOFT)
    return [
        *leg,
        words("Ticks left", SOFT),
        plates.figure(f"{left:,}", f"{session.budget:,}", colour),
        seconds._replace(width=words(f"{session.budget / speed:,.1f} s").width),
        *slow,
    ]


def _chance(readout: Readout) -> list[PlatePart]:
    what = (
        "Chance to reach the checkpoint"
        if readout.game.session.leg.ends
        else "Clear chance from here"
    )
    label, chance = words(f"{what} ({readout.skill.name})", SOFT), readout.chance
    if chance is None:
        return [label, words(readout.no_chance, SOFT)]
    colour = GOOD if chance >= 0.5 else WARNING if chance >= 0.15 else BAD
    return [label, plates.meter(chance, colour), plates.figure(percent(chance), ">99.9%", colour)]


def _paint_banner(painter: QPainter, view: Viewport, clear_from: float, readout: Readout) -> None:
    game = readout.game
    colour = INK if game.stage is not GameStage.OVER else GOOD if game.session.won else BAD
    rows = [[words(readout.headline, colour, bold=True, scale=1.35)], _hint(readout.prompt)]
    top = max(view.height * 0.12, clear_from)
    player = view.centre((game.pose.x, game.pose.y))
    covers_player = abs(player.x() - view.width / 2) < 200 and -40 < player.y() - top < 100
    plates.paint_plate(painter, QPointF(view.width / 2, top + 140 * covers_player), 0.5, *rows)


def _hint(hint: Hint) -> list[PlatePart]:
    keys, meaning = hint
    return [*map(plates.key_cap, keys.split()), words(meaning, SOFT)]


def _wrapped(hints: list[Hint], width: float) -> list[list[PlatePart]]:
    rows = [_hint(hints[0])]
    for parts in map(_hint, hints[1:]):
        longer = [*rows[-1], plates.space(), *parts]
        if plates.width_of(longer) <= width:
            rows[-1] = longer
        else:
            rows.append(parts)
    return rows
