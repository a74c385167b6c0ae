"""File ▸ Export."""

from functools import partial

from editor.features.import_export.exporting.exporter import Exporter
from editor.shell.actions import Action
from editor.shell.workbench import Workbench
from solver_core.export.export import ExportFormat

_ENTRIES = (
    (
        ExportFormat.HTML,
        1,
        "report (HTML)…",
        "One page for a team: the curve, pictures and problems",
    ),
    (
        ExportFormat.CSV,
        1,
        "figures (CSV)…",
        "A spreadsheet row for each level, character and skill",
    ),
    (ExportFormat.TILED, 2, "Tiled maps…", "A map for each level, with a tileset"),
    (ExportFormat.TEXT, 2, "text grids…", "A text file for each level"),
    (
        ExportFormat.DIMACS,
        3,
        "formula (DIMACS)…",
        "The open level and chosen character, for a counter",
    ),
    (
        ExportFormat.SMTLIB,
        3,
        "formula (SMT-LIB)…",
        "The open level and chosen character, for a solver",
    ),
)


def install(workbench: Workbench) -> None:
    exporter = Exporter(workbench)
    for kind, section, text, tip in _ENTRIES:
        workbench.add_action(
            Action(
                f"export.{kind}",
                f"Export {text}",
                partial(exporter.ask_and_start, kind),
                menu="File/Export",
                section=40 + section,
                shortcut="Ctrl+Shift+E" if kind is ExportFormat.HTML else (),
                tip=tip,
            )
        )
