"""The canonical form of a word."""

import unicodedata

from distsim.core.errors import DistsimError

# White space of every width, and the BOM that concatenating files leaves inside the text.
PADDING = " \t\n\r\u00a0\u3000\u200b\ufeff"


def normalize_word(word: str) -> str:
    """Return `word` in NFC, without padding."""
    return unicodedata.normalize("NFC", word.strip(PADDING))


def validate_word(word: object, parameter: str = "word") -> str:
    """Normalize a word that a caller passed as `parameter`, and reject any value that is not text."""
    if not isinstance(word, str):
        raise DistsimError(f"{parameter} must be a string, not {type(word).__name__}.")
    try:
        word.encode()
    except UnicodeEncodeError:
        raise DistsimError(
            f"{parameter} is not valid Unicode. Set the terminal's encoding to UTF-8."
        ) from None
    return normalize_word(word)
