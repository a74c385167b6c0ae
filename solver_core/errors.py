"""The errors that Leapcount shows to people. Any other exception is a bug."""


class LeapcountError(Exception):
    """A failure whose message is one line that names the cause and the place."""


class InvalidValueError(LeapcountError, ValueError):
    """A level, character or pack would break a rule or pass a limit."""


class FileError(LeapcountError):
    """A file could not be read or written. The message starts with the file's name."""


class TooLargeError(LeapcountError):
    """A level and character need more memory than analysis may take."""
