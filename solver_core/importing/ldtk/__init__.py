"""LDtk's projects, from version 0.5 on."""
