"""Errors that a user can act on. Their text is shown as it is, in the terminal and in the browser."""


class LadecaError(Exception):
    """Says what happened, why, and what to do about it."""


class NotFoundError(LadecaError, KeyError):
    """No picture, word or field has that name."""

    def __str__(self) -> str:
        return str(self.args[0])  # KeyError would put the message in quotes


class UnreadablePictureError(LadecaError):
    """A file holds no picture that can be read. The text is the reason alone, without the path."""


class CatalogueError(LadecaError):
    """A catalogue cannot be read, or cannot be matched with the pictures."""


class NoMatchError(CatalogueError):
    """No row of a catalogue names any of the pictures."""


class ModelUnavailableError(LadecaError):
    """A published model is neither on this computer nor within reach."""


class ClusterError(LadecaError):
    """A Dask cluster is out of reach, or would not describe pictures as this computer does."""


class StorageError(LadecaError):
    """A collection's folder cannot be read or written."""


class DamageError(StorageError):
    """Something in a collection's folder no longer reads as it was written."""

    def __init__(self, what: str) -> None:
        self.what = what
        super().__init__(f"{what} To mend it, use “Check for damage” at the app's top right, or run: ladeca check")


class ExpressionError(LadecaError):
    """An expression over words cannot be read, or names a word that does not exist."""

    def __init__(self, problem: str, text: str = "", position: int | None = None) -> None:
        self.position = position
        if position is not None:
            before, after = text[max(position - 30, 0) : position], text[position : position + 30]
            problem += f" See character {position + 1}: {before}▸{after}"
        super().__init__(problem)
