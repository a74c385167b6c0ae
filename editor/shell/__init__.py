"""The frame of the window, and the workbench that it hands to each feature."""
