"""The tools, which turn gestures on the canvas into undo steps."""
