class UserError(Exception):
    """Something the user can mend. The message names the cause and the cure, and no traceback is shown."""


class NoMicrophoneError(UserError):
    """There is nothing to listen with, though a typed game or the demo would work."""
