"""The formats that can be written back. A new one is one more line here."""

from collections.abc import Callable

from solver_core.formats.ldtk.editing.editable_level import EditableLdtkLevel
from solver_core.formats.ldtk.projects import LDTK_PROJECT
from solver_core.formats.maps.editable import EditableMap
from solver_core.formats.maps.map_format import ImportContext, MapFormat
from solver_core.formats.maps.source_map import SourceMap
from solver_core.formats.tiled.editing.editable_map import EditableTiledMap
from solver_core.formats.tiled.maps import TILED_MAP

Editor = Callable[[SourceMap, ImportContext], EditableMap]

_EDITORS: dict[MapFormat, Editor] = {TILED_MAP: EditableTiledMap, LDTK_PROJECT: EditableLdtkLevel}


def editor_of(source_map: SourceMap, context: ImportContext) -> Editor | None:
    content = context.sources.content(source_map.path)
    return next((it for format_, it in _EDITORS.items() if format_.sniff(content)), None)
