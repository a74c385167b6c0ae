"""Tiled's maps and worlds. XML is first brought into the shape of Tiled's JSON."""
