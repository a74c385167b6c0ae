"""What the window shows: the document, the view, the figures and background jobs."""
