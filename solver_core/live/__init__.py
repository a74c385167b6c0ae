"""Keeps a pack's figures up to date on worker threads while it is edited."""

from solver_core.live.scheduler import LiveProgress, LiveSolver

__all__ = ["LiveProgress", "LiveSolver"]
