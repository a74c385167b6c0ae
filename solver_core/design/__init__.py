"""Proposes levels and changes to them: repairs, tuning and generation."""
