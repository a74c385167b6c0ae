"""What a settled window must show, by an analysis that shares no cache with it."""

import gc
import math
import os
import sys
import threading
from collections import Counter
from pathlib import Path
from statistics import median

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication

from editor.features.characters.figure_label import FigureLabel
from editor.features.design.proposals.panel import ProposalsPanel
from editor.features.insight.problems_panel import ProblemsPanel
from editor.state.query import Query
from solver_core import phrasing
from solver_core.formats.pack import dump_pack, parse_pack
from solver_core.model import Status
from solver_core.runtime.job import Job
from tests.editor.panels import cards_of, curve_of

_NOISE = 1.05
REST_MS = 1200
"""Before a footprint: an idle window gives freed memory back."""


def check_reopens(pack):
    assert parse_pack(dump_pack(pack), "saved") == pack, "the pack reopens as another"


class Expected:
    def __init__(self, workbench):
        from solver_core.analysis.pack_inspection import pack_problems
        from solver_core.counting import analyze_level

        self._workbench = workbench
        self.pack, self.level = workbench.document.pack, workbench.document.level
        self.slip = workbench.view.slip
        self._analyses = {
            level.id: analyze_level(level, self.pack.characters, [self.slip])
            for level in {*self.pack.levels, self.level}
        }
        self._problems = pack_problems(self.pack, self.slip, Job(), analyses=self._analyses)

    def differences(self):
        shown = (*self._cards(), *self._curve(), *self._listed_problems(), *self._dimmed())
        return [
            f"{what} shows {got!r}, not {expected!r}"
            for what, got, expected in shown
            if got != expected
        ]

    def _cards(self):
        cards, analysis = cards_of(self._workbench).cards, self._analyses[self.level.id]
        yield "the list of cards", list(cards), [each.id for each in self.pack.characters]
        for id_ in cards.keys() & analysis.results.keys():
            card, result = cards[id_], analysis.results[id_]
            yield f"{id_}'s name", card.name.text(), self.pack.character(id_).label
            if result.status is not Status.OK:
                yield f"{id_}'s card", card.headline.text(), phrasing.verdict(result)
                continue
            yield f"{id_}'s card", card.headline.text(), phrasing.difficulty(result, self.slip)
            yield (
                f"{id_}'s shortest win",
                card.shortest.line.tip.split()[:1],
                [f"{result.fewest_moves:,}"],
            )
            paths, budget = card.paths.text(), card.paths.line.tip.partition("the budget of ")[2]
            expected = [phrasing.magnitude(result.log_winning)], [f"{analysis.moves:,}"]
            yield f"{id_}'s paths and budget", (paths.split()[:1], budget.split()[:1]), expected
            live = self._workbench.figures.analysis(self.level.id).results[id_]
            yield f"{id_}'s exact count", (live.winning, live.total), (result.winning, result.total)

    def _curve(self):
        curve = curve_of(self._workbench)
        yield "the curve", set(curve.series), {each.id for each in self.pack.characters}
        for id_, series in curve.series.items():
            drawn = {
                round(x): y
                for symbols in (series.symbols, series.outlines)
                for x, y in symbols.points
            }
            for number, level in enumerate(self.pack.levels, start=1):
                result, expected = self._analyses[level.id].results.get(id_), None
                if result and result.status is Status.OK:
                    expected = curve.measure.height(result, self.slip)
                elif result and result.status is Status.UNBEATABLE:
                    expected = curve.frame.lane_height
                got = drawn.pop(number, None)
                if got is None and number not in curve.frame.numbers_in_view:
                    continue
                if None in (got, expected) or not math.isclose(
                    got, expected, rel_tol=1e-9, abs_tol=1e-9
                ):
                    yield f"{id_}'s curve at level {number}", got, expected
            yield f"{id_}'s curve past its end", drawn, {}
            dim = len(series.stale_symbols.points) + len(series.stale_outlines.points)
            yield f"{id_}'s count of dimmed points", dim, 0

    def _listed_problems(self):
        panel = self._workbench.window.findChild(ProblemsPanel)
        rows = Counter(row.partition("\n")[2] for row in panel.model.stringList())
        yield "the list of problems", rows, Counter(each.text for each in self._problems)
        places = Counter(each.problem for each in panel.listed if not each.stale)
        yield "the current problems", places, Counter(self._problems)

    def _dimmed(self):
        window = self._workbench.window
        labels = [label for label in window.findChildren(FigureLabel) if label.isVisible()]
        yield "the dimmed text", [label.text() for label in labels if label.line.stale], []
        proposals = window.findChild(ProposalsPanel)  # One that is out of date stays so.
        dimmed = [
            widget.property("text")
            for widget in QApplication.allWidgets()
            if widget.property("role") == "dimmed"
            and not widget.visibleRegion().isEmpty()
            and not proposals.isAncestorOf(widget)
        ]
        yield "the dimmed labels", dimmed, []
        queries = self._workbench.findChildren(Query)
        yield (
            "the stale findings",
            [each.note for each in queries if each.active and each.stale],
            [],
        )


def footprint(window):
    """Sizes that must level off. Those from /proc are 0 where there is none."""
    gc.collect()
    own = Path("/proc/self")
    pages = int((own / "statm").read_text().split()[1]) if own.exists() else 0
    return {
        "megabytes": pages and pages * os.sysconf("SC_PAGE_SIZE") >> 20,
        "python blocks": sys.getallocatedblocks(),
        "qt objects": len(window.findChildren(QObject)),
        "widgets": len(QApplication.allWidgets()),
        "threads": threading.active_count(),
        "open files": len(list(own.glob("fd/*"))),
    }


def still_growing(footprints):
    """The sizes that end above the middle of the run. By then a cache has filled."""
    middle = len(footprints) // 2
    before, last = footprints[middle - 1 : middle + 2], footprints[-3:]
    return [
        name
        for name in footprints[0]
        if median(each[name] for each in last) > _NOISE * median(each[name] for each in before)
    ]
