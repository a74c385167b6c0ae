"""The `leapcount` command."""
