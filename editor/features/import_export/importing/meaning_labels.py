"""Words and icons for meanings and objects."""

from msgspec.structs import asdict
from PySide6.QtGui import QIcon, QPixmap

from editor.widgets import icon, tile_swatch
from editor.widgets.svg import blank_image, svg_image
from solver_core.formats.importer.items import Item
from solver_core.formats.maps.correction import Correction
from solver_core.formats.maps.meanings import Meaning, Section
from solver_core.model import Tile

_LABELS = {
    Meaning.EMPTY: "Nothing",
    Meaning.IGNORE: "Scenery: leave out",
    Meaning.AS_LAYER: "As its layer",
    Meaning.MOVING_PLATFORM: "Lift",
    Meaning.ENEMY_STOP: "Turns enemies round",
    Meaning.WINGED: "Winged enemy",
    Meaning.SPIKY_WINGED: "Spiky winged enemy",
}
_SPRITES = {
    Meaning.START: "character",
    Meaning.WALKER: "walker",
    Meaning.SPIKY_WALKER: "spiky",
    Meaning.WINGED: "flying",
    Meaning.SPIKY_WINGED: "flying_spiky",
}
_ICONS = {
    Meaning.CHECKPOINT: "checkpoint",
    Meaning.PORTAL: "portal",
    Meaning.SHOOTER: "target",
    Meaning.ENEMY_STOP: "blocked",
}
_ICON_PIXELS = 32


def label_of(meaning: Meaning, section: Section) -> str:
    if section is Section.LAYERS and meaning is Meaning.EMPTY:
        return "Only marked items"
    if meaning.name in Tile.__members__ and meaning not in _LABELS:
        return Tile[meaning.name].label
    return _LABELS.get(meaning) or meaning.replace("-", " ").capitalize()


def correction_label(correction: Correction, section: Section) -> str:
    """Such as "Spring (height 22)"."""
    given = {key: it for key, it in asdict(correction.settings).items() if it is not None}
    settings = ", ".join(f"{key} {setting_text(value)}" for key, value in given.items())
    return label_of(correction.meaning, section) + (f" ({settings})" if settings else "")


def setting_text(value: object) -> str:
    """As it is typed: a cell is "3, -2", and the cells of a route have ";" between them."""
    if isinstance(value, list | tuple):
        return ("; " if isinstance(value, list) else ", ").join(map(setting_text, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value).removesuffix(".0")


def object_label(item: Item) -> str:
    name = item.obj.name
    return f"{item.label} “{name}”" if name and name != item.label else item.label


def meaning_icon(meaning: Meaning) -> QIcon:
    if meaning in _ICONS:
        return icon(_ICONS[meaning])
    if meaning in _SPRITES:
        image = svg_image(f"sprites/{_SPRITES[meaning]}", _ICON_PIXELS, _ICON_PIXELS, "#f4f6fa")
    elif meaning.tile and meaning.tile is not Tile.EMPTY:
        image = tile_swatch(meaning.tile, _ICON_PIXELS)
    else:
        image = blank_image(_ICON_PIXELS, _ICON_PIXELS)
    return QIcon(QPixmap.fromImage(image))
