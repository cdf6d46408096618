"""Completing a prefix. The index is in memory, so that typing never waits for a query."""

import heapq
from bisect import bisect_left
from operator import itemgetter

from distsim.analysis.spelling import fold_text
from distsim.api import Queries

_SUGGESTION_COUNT = 8
_LAST_CHARACTER = "\U0010ffff"


class PrefixIndex:
    def __init__(self, queries: Queries) -> None:
        self._entries: list[tuple[str, str, int]] = queries.source.fetch_rows("web/search_keys")

    def complete_prefix(self, prefix: str) -> dict[str, int]:
        """Return the words whose spelling or reading starts with `prefix`, best first, with their counts."""
        priorities: dict[str, tuple[bool, bool, int, str]] = {}
        for text in dict.fromkeys([fold_text(prefix), prefix]):
            start, end = (
                bisect_left(self._entries, k, key=itemgetter(0)) for k in (text, text + _LAST_CHARACTER)
            )
            for key, word, count in self._entries[start:end]:
                priority = (word != prefix, key != text, -count, word)
                priorities[word] = min(priority, priorities.get(word, priority))
        return {word: -count for *_, count, word in heapq.nsmallest(_SUGGESTION_COUNT, priorities.values())}
