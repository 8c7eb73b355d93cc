class UserError(Exception):
    """Something the user can mend. The message names the cause and the cure, and no traceback is shown."""
