"""Playing a level at the keyboard: input, timing, the live clear chance and a skill estimate."""
