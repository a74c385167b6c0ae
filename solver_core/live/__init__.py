"""Keeps a pack's figures up to date on worker threads while it is edited."""

from solver_core.live.scheduler import LiveLimits, LiveProgress, LiveSolver

__all__ = ["LiveLimits", "LiveProgress", "LiveSolver"]
