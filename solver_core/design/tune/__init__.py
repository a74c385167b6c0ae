"""Makes a drawn level easier, harder or fairer with a few small edits. See docs/tuning.md."""
