"""Evolves levels along a difficulty curve. See docs/generating.md; start at `search`.

Nothing is imported here, so that the window can read `settings` and `curves` without numba.
"""
