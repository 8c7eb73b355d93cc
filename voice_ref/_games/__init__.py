"""The games. No I/O, no threads, no clock."""
