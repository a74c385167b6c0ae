"""A seeded monkey that uses the real application, and what must hold whatever it does."""
