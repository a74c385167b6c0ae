"""One self-contained HTML page about a pack, with no scripts."""

from solver_core.export.report.page import report_html

__all__ = ["report_html"]
