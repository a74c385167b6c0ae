"""Reads and writes files: packs, and the maps of other programs."""
