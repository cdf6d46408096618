"""Relations inside a noun compound: `compound_head`, `compound_modifier`, and `coordinate` across ・."""

from collections.abc import Iterator

from distsim.text.parsing import ParsedText, join_words
from distsim.text.phrases import Phrase
from distsim.text.words import MAX_WORD_LENGTH, Word

_MAX_CONSTITUENTS = 4  # a longer run of nouns is a title or a list
_NON_NOUN_TAGS = "数代動過補為能有形良無"


def add_compound_relations(text: ParsedText) -> None:
    """Record the relations between adjacent constituents, and set `text.compounds`."""
    append = text.occurrences.append
    for index, phrase in text.select_phrases("is_compound"):
        sentence_index = text.sentence_indexes[index]
        run: list[Word] = []  # the constituents of the current compound
        for word, separator in _select_constituents(text, index, phrase):
            if word and run and separator == "・":
                append((sentence_index, run[-1].text, "coordinate", word.text, word.lemma, ""))
                append((sentence_index, word.text, "coordinate", run[-1].text, run[-1].lemma, ""))
            elif word and run and not separator and word.tag not in "状的":
                left = run[-1]
                if left.tag not in "状的":
                    append((sentence_index, left.text, "compound_head", word.text, word.lemma, ""))
                append((sentence_index, word.text, "compound_modifier", left.text, left.lemma, ""))
            run = [] if not word else [word] if separator else [*run, word]
        if 1 < len(run) <= _MAX_CONSTITUENTS:
            compound = "".join([word.text for word in run])
            if len(compound) <= MAX_WORD_LENGTH:
                text.compounds[index] = compound
                text.occurrences[-1] = (*text.occurrences[-1][:5], compound)


def _select_constituents(text: ParsedText, index: int, phrase: Phrase) -> Iterator[tuple[Word | None, str]]:
    """Yield each constituent, or None if it cannot be in a compound, and the symbol before it, or ""."""
    words, offset = text.words, text.offsets[index]
    for start, end in phrase.constituents:
        first, previous = words[offset + start], words[offset + start - 1]
        word = first if end - start == 1 else join_words(*words[offset + start : offset + end])
        is_counter = previous.tag == "数" and (first.tag in "尾準" or len(first.text) <= 2)
        # A final adjective is a predicate, and any other adverbial noun is an adverb: 最近|映画.
        is_outside = word.tag in ("状的" if end == phrase.head_end else "時")
        is_member = word.is_content and not (is_counter or is_outside or first.tag in _NON_NOUN_TAGS)
        yield word if is_member else None, previous.text if previous.tag == "・" else ""
