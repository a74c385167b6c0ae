"""Levels as SVG, from the same art as the editor's. A report holds each piece of art once."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import groupby

from markupsafe import Markup

from solver_core.export.report.game_pictures import costume_at, terrain
from solver_core.game_art.collage import Flags
from solver_core.game_art.level_art import LevelArt
from solver_core.model import Cell, Enemy, Level, Pack, Tile
from solver_core.model.editing.placing import springs_in
from solver_core.model.editing.shapes import bounds
from solver_core.runtime.folders import resource
from solver_core.tile_art import ArtLayer, layers, mover_sprites, pieces

_ART_SIZE = 32
_SHARED_START = "#f4f6fa"


class SvgLibrary:
    """Draws levels in units of one cell, and collects the art that they refer to."""

    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._patterns: dict[tuple[ArtLayer, ...], str] = {}
        self._sprites: dict[str, None] = {}

    def draw(self, level: Level, art: LevelArt | None, cell_pixels: int) -> Markup:
        picture, stand_ins = terrain(art, level, cell_pixels) if art else (Markup(""), None)
        ground = picture, *self._tiles(level, stand_ins), *self._fixtures(level)
        actors = *self._movers(level, art), *self._starts(level)
        return Markup("").join([*ground, *actors, *_rooms(level)])

    def definitions(self) -> Markup:
        """For one `<defs>` anywhere in the page, once every level is drawn."""
        patterns = (_pattern(id_, stack) for stack, id_ in self._patterns.items())
        sprites = (
            f'<g id="sprite-{name}" transform="scale({1 / _ART_SIZE})">{_art("sprites", name)}</g>'
            for name in self._sprites
        )
        return Markup("".join([*patterns, *sprites]))

    def _tiles(self, level: Level, only: Flags | None) -> Iterable[Markup]:
        """One path for each piece of art, filled with it as a pattern."""
        outlines: defaultdict[int, list[str]] = defaultdict(list)
        for y, codes in enumerate(pieces(level, bounds(level), only).tolist()):
            x = 0
            for code, run in groupby(codes):
                length = len(list(run))
                if chr(code >> 8) != Tile.EMPTY:
                    outlines[code].append(f"M{x} {y}h{length}v1h-{length}z")
                x += length
        for code, outline in outlines.items():
            id_ = self._patterns.setdefault(layers(code), f"piece-{len(self._patterns)}")
            yield Markup('<path class="tiles" fill="url(#{})" d="{}"/>').format(
                id_, "".join(outline)
            )

    def _fixtures(self, level: Level) -> Iterable[Markup]:
        for spring in springs_in(level, bounds(level)):
            x, y = spring.at
            yield _line("throw", [(x, y - 0.6), (x, y - 0.5 - spring.height)])
        for portal in level.portals:
            yield self._sprite("portal_exit", portal.to)
            yield _line("link", portal.points)
            yield self._sprite("portal" if portal.touch else "doorway", portal.at)
        for number, checkpoint in enumerate(level.checkpoints, 1):
            x, y = checkpoint.at
            yield self._sprite("checkpoint", checkpoint.at)
            yield Markup('<text class="number" x="{}.52" y="{}.5">{}</text>').format(x, y, number)

    def _movers(self, level: Level, art: LevelArt | None) -> Iterable[Markup]:
        """Each where it is when a play begins or, if it is absent then, at its first point."""
        movers = (*level.lifts, *level.enemies)
        for mover in (it for it in movers if it.span):
            yield _line("patrol" if isinstance(mover, Enemy) else "track", mover.corners)
        for mover in movers:
            left, bottom = mover.cell_after(0) or mover.at
            if art and (costume := art.game.costumes.of(level, mover, art.shift)):
                yield costume_at(costume, (left, bottom))
                continue
            for name, (x, y, width, height) in mover_sprites(level, mover):
                yield self._sprite(name, (left + x, bottom + y), size=(width, height))

    def _starts(self, level: Level) -> Iterable[Markup]:
        if level.start is not None:
            yield self._sprite("character", level.start, _SHARED_START)
            yield self._sprite("start", level.start)
        for character in self._pack.characters:
            if cell := level.starts.get(character.id):
                width, height = character.width, character.height
                is_tall = height >= 1.5 * width
                yield self._sprite(
                    "character_tall" if is_tall else "character",
                    (cell[0], cell[1] + 1 - height),
                    self._pack.colour_of(character.id),
                    (width, height / 2 if is_tall else height),  # That art is two cells tall.
                )

    def _sprite(
        self, name: str, corner: Cell, colour: str = "inherit", size: tuple[float, float] = (1, 1)
    ) -> Markup:
        self._sprites[name] = None
        use = '<use href="#sprite-{}" transform="translate({} {}) scale({} {})" color="{}"/>'
        return Markup(use).format(name, *corner, *size, colour)


def _line(kind: str, cells: Iterable[tuple[float, float]]) -> Markup:
    points = " ".join(f"{x + 0.5:g},{y + 0.5:g}" for x, y in cells)
    return Markup('<polyline class="{}" points="{}"/>').format(kind, points)


def _rooms(level: Level) -> Iterable[Markup]:
    frame = Markup('<rect class="room" x="{}" y="{}" width="{}" height="{}"/>')
    name = Markup('<text class="room-name" x="{}" y="{}">{}</text>')
    for room in level.rooms:
        yield frame.format(*room.area) + name.format(
            room.area.x + 0.4, room.area.y + 1.4, room.name
        )


def _pattern(id_: str, stack: tuple[ArtLayer, ...]) -> str:
    masks: list[str] = []
    content = ""
    centre, box = _ART_SIZE / 2, f'width="{_ART_SIZE}" height="{_ART_SIZE}"'
    for layer in stack:
        placing = f"rotate({90 * layer.turns} {centre} {centre})"
        if layer.mirror:
            placing += f" translate({_ART_SIZE}) scale(-1 1)"
        art = f'<g transform="{placing}">{_art("tiles", layer.name)}</g>'
        if layer.erase:
            # Erasing art is black, which in a mask hides what is under it.
            mask = f"{id_}-mask-{len(masks)}"
            masks.append(f'<mask id="{mask}"><rect {box} fill="#fff"/>{art}</mask>')
            content = f'<g mask="url(#{mask})">{content}</g>'
        else:
            content += art
    return "".join(masks) + (
        f'<pattern id="{id_}" width="1" height="1" patternUnits="userSpaceOnUse" '
        f'viewBox="0 0 {_ART_SIZE} {_ART_SIZE}">{content}</pattern>'
    )


@cache
def _art(folder: str, name: str) -> str:
    """What is inside the `<svg>` of a file of art."""
    text = resource(folder, f"{name}.svg").read_text(encoding="utf-8")
    return re.sub(r"</?svg[^>]*>|\n\s*", "", text)
