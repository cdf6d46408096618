"""User-facing errors and notices."""

import logging
import shlex
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

_CONTROL_CODES = [*range(0x09), *range(0x0B, 0x20), *range(0x7F, 0xA0)]
_BIDI_CODES = [0x061C, 0x200E, 0x200F, *range(0x202A, 0x202F), *range(0x2066, 0x206A)]
_ESCAPES = {code: f"\\x{code:02x}" for code in _CONTROL_CODES}
_ESCAPES |= {code: f"\\u{code:04x}" for code in _BIDI_CODES}


class DistsimError(Exception):
    """An error that the user can fix. The message names the cause and the next step."""


class UnknownWordError(DistsimError):
    """A lookup of a word that the corpus lacks. `suggestions` are known words with a similar spelling."""

    def __init__(self, word: str, suggestions: list[str]) -> None:
        super().__init__(word, suggestions)
        self.word, self.suggestions = word, suggestions

    def __str__(self) -> str:
        advice = (
            f"Did you mean: {'、'.join(self.suggestions)}?"
            if self.suggestions
            else "No word is spelled like it."
        )
        return f"{self.word or 'The empty word'} is not in this corpus. {advice}"


def log_notice(message: str) -> None:
    """Log a warning on the `distsim` logger, which writes to standard error by default."""
    logging.getLogger("distsim").warning("%s", escape_controls(message))


def escape_controls(text: str) -> str:
    """Escape the control and bidirectional formatting characters that a terminal would interpret."""
    return text.translate(_ESCAPES)


def format_count(count: int, noun: str) -> str:
    """Return `1 row` or `1,200 rows`."""
    return f"{count:,} {noun}{'s' * (count != 1)}"


def format_sample(words: Iterable[str], limit: int = 5) -> str:
    """Return the first `limit` words, with an ellipsis if there are more."""
    listed = list(words)
    return " ".join(listed[:limit]) + " …" * (len(listed) > limit)


@contextmanager
def require_extra(extra: str) -> Iterator[None]:
    """Convert a failed import inside the block into an error with the command that installs `extra`."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise DistsimError(
            f"This requires the {extra} extra (module {error.name} is missing). In a clone of distsim, run: "
            f'{shlex.quote(sys.executable)} -m pip install ".[{extra}]"'
        ) from error
