"""The one exception that the package raises for bad input."""


class InputError(ValueError):
    """A file, folder or setting cannot be used. The message is one line that names the cause."""


def summary(error: BaseException) -> str:
    """Another library's message, which may run over many lines, as one."""
    return " ".join(str(error).split())[:300] or type(error).__name__
