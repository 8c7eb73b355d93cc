"""Runs a game's scenes. No I/O, no threads, no clock."""
