"""What the readers of all map formats share."""
