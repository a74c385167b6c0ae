"""The fewest changes that make a level beatable or remove a trap."""
