"""Blurt! and Blurt! Junior."""
