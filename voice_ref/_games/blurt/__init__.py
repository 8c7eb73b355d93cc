"""Blurt!, in which the first to say the word moves."""
