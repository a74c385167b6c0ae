"""Takes levels, figures and reports out of a pack."""
