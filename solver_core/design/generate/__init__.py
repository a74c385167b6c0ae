"""Evolves levels along a difficulty curve. See docs/generating.md; `search` is the way in.

Nothing is imported here, so that the window can read `brief` and `curves` without numba.
"""
