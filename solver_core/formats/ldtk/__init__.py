"""LDtk's projects and their external level files."""
