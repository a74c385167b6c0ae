"""Where and why a level blocks, kills and traps. See docs/insight.md.

`findings`, `pack_inspection`, `problems`, `scores` and `search` import no numba, so they may be
loaded early.
"""
