"""Levels as Boolean formulas, and Z3 to count and check them."""
