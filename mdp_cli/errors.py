"""Failures that a user can mend. Each message is one line that names its cause."""


class MdpError(Exception):
    """Base of the errors that the command line shows without a traceback."""


class InputError(MdpError, ValueError):
    """A file, a document or a label is not what its format asks for."""


class ModelError(MdpError):
    """A bundle or checkpoint is missing, damaged or too new, or failed its export check."""


class DeviceError(MdpError):
    """The device that was asked for can't run the model."""


def first_line(error: BaseException) -> str:
    """The gist of another library's error, for a one-line message."""
    if isinstance(error, OSError) and error.strerror:
        return error.strerror.lower()
    return str(error).strip().partition("\n")[0] or type(error).__name__
