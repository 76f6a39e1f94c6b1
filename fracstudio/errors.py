"""Errors that are meant to be read by the user."""


class InputError(ValueError):
    """Something is wrong with the user's data or settings; the message says what, and what to do."""


def explain(error: BaseException) -> str:
    """The cause of a failure in words."""
    match error:
        case InputError():
            return str(error)
        case OSError(strerror=str(cause), filename=name):
            return f"{name}: {cause}." if name else f"{cause}."
        case MemoryError():
            return "There is not enough memory for this. Close other programs, or use less data."
        case _:
            return f"Something unexpected went wrong ({type(error).__name__}: {error})."
