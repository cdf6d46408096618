"""Finding the known texts that a longer text starts with, from their digests alone."""

import bisect
import hashlib
import math
from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple


class Prefix(NamedTuple):
    """The first lines of a text."""

    byte_count: int
    line_count: int
    sha256: str


class PrefixIndex:
    """The SHA-256 digests of known texts, each of which ends with a line feed."""

    def __init__(self) -> None:
        self._digests: set[str] = set()
        self._sizes: set[int] = set()
        self._sorted_sizes: list[int] = []
        self._min_unsized_line_count = math.inf

    def __contains__(self, sha256: str | None) -> bool:
        return sha256 in self._digests

    @property
    def has_unsized_texts(self) -> bool:
        return self._min_unsized_line_count < math.inf

    def add_text(self, sha256: str, byte_count: int) -> None:
        self._digests.add(sha256)
        if byte_count not in self._sizes:
            self._sizes.add(byte_count)
            bisect.insort(self._sorted_sizes, byte_count)

    def add_unsized_text(self, sha256: str, min_line_count: int) -> None:
        """Add a text that format 1 recorded. It may end at any line from `min_line_count` on."""
        self._digests.add(sha256)
        self._min_unsized_line_count = min(self._min_unsized_line_count, min_line_count)

    def find_prefixes(self, chunks: Iterable[bytes], byte_count: int) -> list[Prefix]:
        """Return the known texts that `chunks`, `byte_count` bytes in all, start with, shortest first."""
        prefixes: list[Prefix] = []
        digest, offset, line_count, chunks = hashlib.sha256(), 0, 0, iter(chunks)
        while self.has_unsized_texts or self._has_size_between(offset, byte_count - 1):
            if (chunk := next(chunks, None)) is None:
                break
            end_line_count, start = line_count + chunk.count(b"\n"), 0
            for end in self._list_candidate_ends(chunk, offset, end_line_count):
                digest.update(chunk[start:end])
                start = end
                if (sha256 := digest.hexdigest()) in self._digests:
                    prefixes.append(Prefix(offset + end, line_count + chunk.count(b"\n", 0, end), sha256))
            digest.update(chunk[start:])
            offset, line_count = offset + len(chunk), end_line_count
        return prefixes

    def _has_size_between(self, low: int, high: int) -> bool:
        """Return whether a known text is longer than `low` bytes and at most `high` bytes long."""
        return bisect.bisect(self._sorted_sizes, low) < bisect.bisect(self._sorted_sizes, high)

    def _list_candidate_ends(self, chunk: bytes, offset: int, end_line_count: int) -> Iterable[int]:
        """Return the positions in `chunk`, which starts at byte `offset`, at which a known text may end."""
        is_any_end_possible = end_line_count >= self._min_unsized_line_count
        if not (is_any_end_possible or self._has_size_between(offset, offset + len(chunk))):
            return ()
        line_ends = accumulate(map(len, chunk.splitlines(keepends=True)))
        return line_ends if is_any_end_possible else (end for end in line_ends if offset + end in self._sizes)
