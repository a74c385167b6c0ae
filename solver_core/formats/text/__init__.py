"""Text grids: one letter a cell, read through a legend."""
