"""Where and why a level blocks, kills and traps. See docs/insight.md.

`findings`, `problems`, `scores` and `search` import no numba, so the window may load them early.
"""
