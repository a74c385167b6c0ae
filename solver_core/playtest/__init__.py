"""Single plays: the best routes, sampled crowds, and a person at the keyboard."""
