"""Patches LDtk levels, for write-back."""
