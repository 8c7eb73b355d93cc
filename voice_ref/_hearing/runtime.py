"""Where the sentence encoder finds `open_session`."""

from voice_ref._files.networks import open_session

__all__ = ["open_session"]
