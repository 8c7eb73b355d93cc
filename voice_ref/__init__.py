"""An offline voice referee for party games.

The public surface is the `voice-ref` command and its files. Every module here is private.
"""
