"""Clue files: reading, checking, drafting and printing."""
