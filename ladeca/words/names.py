"""What a word may be called."""

import unicodedata

from ladeca.errors import LadecaError

LONGEST_NAME = 200


def normal_name(name: str) -> str:
    """One spelling for names that look the same."""
    return " ".join(unicodedata.normalize("NFC", name.encode(errors="replace").decode()).split())


def name_for(value: str) -> str:
    """A catalogue's value as a name, with room to spare for a suffix."""
    return "".join(filter(str.isprintable, " ".join(value.split())))[: LONGEST_NAME // 2] or "?"


def checked_name(name: str) -> str:
    name = normal_name(name)
    if not name:
        raise LadecaError("A word needs a name.")
    if len(name) > LONGEST_NAME:
        raise LadecaError(f"A word's name can have at most {LONGEST_NAME} characters. Put the rest in its description.")
    if any(unicodedata.category(character) == "Cc" for character in name):
        raise LadecaError(f"The name {name!a} holds a character that cannot be shown.")
    return name
