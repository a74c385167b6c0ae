"""What panels share: themes, icons, badges, labels, controls, layouts and the level painter."""

from editor.widgets.badges import Badge, badge_of
from editor.widgets.colours import DARK, LIGHT, Colours, faded
from editor.widgets.icons import app_icon, icon
from editor.widgets.painter import LevelPainter
from editor.widgets.pictures import level_picture, thumbnail, tile_swatch
from editor.widgets.text import (
    ElidedLabel,
    menu_text,
    paint_placeholder,
    plain_label,
    set_role,
    tooltip,
)
from editor.widgets.theme import Theme

__all__ = [
    "DARK",
    "LIGHT",
    "Badge",
    "Colours",
    "ElidedLabel",
    "LevelPainter",
    "Theme",
    "app_icon",
    "badge_of",
    "faded",
    "icon",
    "level_picture",
    "menu_text",
    "paint_placeholder",
    "plain_label",
    "set_role",
    "thumbnail",
    "tile_swatch",
    "tooltip",
]
