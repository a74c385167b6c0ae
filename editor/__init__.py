"""The Leapcount application: its window and its command line. Nothing here is public API."""
