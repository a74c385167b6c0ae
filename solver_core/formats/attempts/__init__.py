"""Recorded attempts, as CSV."""

from solver_core.formats.attempts.reading import Recording, read_attempts
from solver_core.formats.attempts.writing import save_attempts

__all__ = ["Recording", "read_attempts", "save_attempts"]
