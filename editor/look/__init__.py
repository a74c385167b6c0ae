"""How everything looks: themes, icons, characters' badges, safe text and the level painter."""

from editor.look.badges import Badge, badge_of
from editor.look.colours import DARK, LIGHT, Colours, faded
from editor.look.icons import app_icon, icon
from editor.look.painter import LevelPainter
from editor.look.pictures import level_picture, thumbnail, tile_swatch
from editor.look.text import (
    ElidedLabel,
    menu_text,
    paint_placeholder,
    plain_label,
    set_role,
    tooltip,
)
from editor.look.theme import Theme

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
