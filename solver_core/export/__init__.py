"""Exports a pack's levels, figures, report and counting formulas."""
