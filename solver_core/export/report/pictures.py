"""Levels as SVG, from the same art as the editor's. A report holds each piece of art once."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import groupby

from markupsafe import Markup

from solver_core.model import Cell, Level, Pack, Rect, Tile
from solver_core.runtime.folders import resource
from solver_core.tile_art import ArtLayer, layers, pieces

_ART_SIZE = 32
_SHARED_START = "#f4f6fa"


class SvgLibrary:
    """Draws levels in units of one cell, and collects the art that they refer to."""

    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._patterns: dict[tuple[ArtLayer, ...], str] = {}
        self._sprites: dict[str, None] = {}

    def draw(self, level: Level) -> Markup:
        return Markup("").join([*self._tiles(level), *self._enemies(level), *self._starts(level)])

    def definitions(self) -> Markup:
        """For one `<defs>` anywhere in the page, once every level is drawn."""
        patterns = (_pattern(id_, stack) for stack, id_ in self._patterns.items())
        sprites = (
            f'<g id="sprite-{name}" transform="scale({1 / _ART_SIZE})">{_art("sprites", name)}</g>'
            for name in self._sprites
        )
        return Markup("".join([*patterns, *sprites]))

    def _tiles(self, level: Level) -> Iterable[Markup]:
        """One path for each piece of art, filled with it as a pattern."""
        outlines: defaultdict[int, list[str]] = defaultdict(list)
        for y, codes in enumerate(pieces(level, Rect(0, 0, level.width, level.height)).tolist()):
            x = 0
            for code, run in groupby(codes):
                length = len(list(run))
                if level.rows[y][x] != Tile.EMPTY:
                    outlines[code].append(f"M{x} {y}h{length}v1h-{length}z")
                x += length
        for code, outline in outlines.items():
            id_ = self._patterns.setdefault(layers(code), f"piece-{len(self._patterns)}")
            yield Markup('<path class="tiles" fill="url(#{})" d="{}"/>').format(
                id_, "".join(outline)
            )

    def _enemies(self, level: Level) -> Iterable[Markup]:
        for enemy in level.enemies:
            if enemy.span:
                ends = (length + 0.5 for length in (*enemy.at, *enemy.to))
                yield Markup('<path class="patrol" d="M{} {}L{} {}"/>').format(*ends)
            yield self._sprite(level.kind_of(enemy), enemy.at)

    def _starts(self, level: Level) -> Iterable[Markup]:
        if level.start is not None:
            yield self._sprite("character", level.start, _SHARED_START)
            yield self._sprite("start", level.start)
        for character in self._pack.characters:
            if cell := level.starts.get(character.id):
                name = "character" if character.height == 1 else "character_tall"
                top = cell[0], cell[1] + 1 - character.height
                yield self._sprite(name, top, self._pack.colour_of(character.id))

    def _sprite(self, name: str, cell: Cell, colour: str = "inherit") -> Markup:
        self._sprites[name] = None
        use = Markup('<use href="#sprite-{}" x="{}" y="{}" color="{}"/>')
        return use.format(name, *cell, colour)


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
