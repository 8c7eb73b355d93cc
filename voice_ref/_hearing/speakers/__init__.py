"""Who is speaking, fitted to the table's own voices."""

from voice_ref._hearing.speakers.table import UNKNOWN, Speakers, Talker

__all__ = ["UNKNOWN", "Speakers", "Talker"]
