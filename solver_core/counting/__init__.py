"""Counts plays by dynamic programming over (state, tick). See docs/architecture.md."""

from solver_core.counting.analysis import analyze_level

__all__ = ["analyze_level"]
