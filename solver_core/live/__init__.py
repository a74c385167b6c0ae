"""Keeps a pack's figures up to date on worker threads while it is edited."""
