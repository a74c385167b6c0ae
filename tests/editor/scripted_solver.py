from types import SimpleNamespace

from solver_core.live.graph_cache import GraphCache
from solver_core.model import LevelAnalysis


class ScriptedSolver:
    """Answers only when told to, so that a test can look at the moments between results."""

    overtaken_analysis = None
    kernels_loaded = True

    def __init__(self, on_change, **_):
        self._on_change = on_change
        self._analyses = {}
        self.graphs = GraphCache()
        self._progress = SimpleNamespace(
            ready=True, levels_done=0, levels=0, counting=None, stopped=False, error=None
        )

    def answer(self, level_id, results, moves=100):
        self._analyses[level_id] = LevelAnalysis(
            level_id=level_id, moves=moves, meant_for=tuple(results), results=results
        )
        self._on_change()

    def report(self, **progress):
        vars(self._progress).update(progress)
        self._on_change()

    def overtaken(self):
        return self.overtaken_analysis

    def update(self, pack, focus, slip, dragging=False):
        self._analyses.clear()

    def analysis(self, level_id):
        return self._analyses.get(level_id)

    def progress(self):
        return self._progress

    def stop(self):
        self.report(stopped=True)

    def resume(self):
        self.report(stopped=False)

    def start(self):
        pass

    def wait(self, timeout):
        return True

    def close(self):
        pass
