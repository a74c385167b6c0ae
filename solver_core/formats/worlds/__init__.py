"""Joins the rooms of an LDtk world or a Tiled world into one source map."""
