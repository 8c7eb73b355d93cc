"""Blurt! Junior, in which everyone writes an answer."""
