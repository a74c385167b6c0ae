"""Draws linked levels with their games' own images. The window and the report share it."""
