"""Text grids and CSV grids, whose cells are read through a legend."""
