"""The view of the open level, with the layers and tools that plug into it."""
