"""Plain letters, whatever the language and the keyboard."""

import unicodedata

_PLAIN = str.maketrans({"’": "'", "‘": "'", "ʼ": "'", "`": "'", "´": "'", "œ": "oe", "æ": "ae"})


def plain(text: str) -> str:
    """Lowercase, with one kind of apostrophe and no ligatures."""
    return unicodedata.normalize("NFC", text).lower().translate(_PLAIN)


def fold(text: str) -> str:
    """Plain, and with no accents."""
    return "".join(letter for letter in unicodedata.normalize("NFD", plain(text)) if not unicodedata.combining(letter))
