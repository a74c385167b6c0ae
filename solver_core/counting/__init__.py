"""Counts plays by dynamic programming over (state, tick). See docs/architecture.md."""

from solver_core.counting.analysis import analyze_level
from solver_core.runtime.start_up import reuse_freed_memory

__all__ = ["analyze_level"]

reuse_freed_memory()
