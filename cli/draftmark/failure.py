"""A failure that the user can mend. It is printed as one line, with no traceback."""


class CommandError(Exception):
    pass
