"""Leapcount's engine: levels, movement and exact path counts, with no Qt."""
