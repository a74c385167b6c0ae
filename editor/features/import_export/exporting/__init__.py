"""File ▸ Export."""

from functools import partial

from editor.features.import_export.exporting.exporter import Exporter
from editor.shell.workbench import Workbench
from solver_core.export.export import ExportFormat

# By menu section: the entry's text and its tip.
_FIGURES = {
    ExportFormat.HTML: ("report (HTML)", "One page for a team: the curve, pictures and problems"),
    ExportFormat.CSV: ("figures (CSV)", "A spreadsheet row for each level, character and skill"),
}
_LEVELS = {
    ExportFormat.TILED: ("Tiled maps", "A map for each level, with a tileset"),
    ExportFormat.TEXT: ("text grids", "A text file for each level"),
}
_FORMULAS = {
    ExportFormat.DIMACS: ("formula (DIMACS)", "The open level and chosen character, for a counter"),
    ExportFormat.SMTLIB: ("formula (SMT-LIB)", "The open level and chosen character, for a solver"),
}


def install(workbench: Workbench) -> None:
    exporter = Exporter(workbench)
    for section, entries in enumerate((_FIGURES, _LEVELS, _FORMULAS), 41):
        add = partial(workbench.add_action, menu="File/Export", section=section)
        for kind, (text, tip) in entries.items():
            run = partial(exporter.ask_and_start, kind, f"Export {text}")
            keys = "Ctrl+Shift+E" if kind is ExportFormat.HTML else ()
            add(f"export.{kind}", f"Export {text}…", run, keys, tip=tip)
    workbench.add_action(
        "export.png",
        "Export pictures (PNG)…",
        partial(exporter.ask_and_start_pictures, "Export pictures"),
        menu="File/Export",
        section=42,
        tip="A picture of the open level, or of each",
    )
