"""The failures that a user sees as a message and not as a traceback."""


class InputError(ValueError):
    """Something that the user gave is wrong. The message names the file, the field and the fix."""

    exit_code = 2


class Fault(RuntimeError):
    """The input was fine but the work could not go on: a missing tool, a full disk, a player that died."""

    exit_code = 1
