"""Fits a skill to recorded attempts. Only `calibrate.py` needs the engine."""
