"""Edits of levels and packs, as functions that return a changed copy."""
