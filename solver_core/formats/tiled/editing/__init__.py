"""Patches Tiled maps, for write-back."""
