"""The phrases of a block as parallel lists, which the rules index."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, compress
from operator import add, attrgetter

from distsim.text.occurrences import Occurrence
from distsim.text.phrases import Phrase, split_phrases
from distsim.text.words import MAX_WORD_LENGTH, SENTENCE_END, Word


class ParsedText:
    """`phrases[i]` starts at `words[offsets[i]]`, and has the head word `heads[i]`.

    Two empty sentences are appended, so that the rules can index two phrases past either end.
    """

    def __init__(self, words: list[Word]) -> None:
        self.words = words = [*words, SENTENCE_END, SENTENCE_END]
        self.phrases = phrases = split_phrases("".join([word.tag for word in words]))
        self.offsets = list(accumulate(map(attrgetter("length"), phrases), initial=0))
        self.sentence_indexes = list(accumulate(map(attrgetter("ends_sentence"), phrases), initial=0))
        head_offsets = list(map(add, self.offsets, map(attrgetter("head_start"), phrases), strict=False))
        self.heads = list(map(words.__getitem__, head_offsets))
        for index, phrase in self.select_phrases("has_complex_head"):
            self.heads[index] = join_words(
                *words[head_offsets[index] : self.offsets[index] + phrase.head_end]
            )
        self.compounds = [""] * len(phrases)
        self.occurrences: list[Occurrence] = []

    def select_phrases(self, attribute: str) -> Iterator[tuple[int, Phrase]]:
        """Return the indexes and the phrases for which `attribute` is true, without a loop in Python."""
        return compress(enumerate(self.phrases), map(attrgetter(attribute), self.phrases))

    def add_occurrence(self, noun_index: int, relation: str, collocate: Word) -> None:
        """Record the head of `phrases[noun_index]` with `collocate`, if both are words to count."""
        noun = self.heads[noun_index]
        if noun.is_free and collocate.is_free and self.phrases[noun_index].is_nominal:
            sentence_index, compound = self.sentence_indexes[noun_index], self.compounds[noun_index]
            self.occurrences.append(
                (sentence_index, noun.text, relation, collocate.text, collocate.lemma, compound)
            )

    def is_content_noun(self, index: int) -> bool:
        """Return whether the head of `phrases[index]` is a noun other than a function noun or a counter."""
        phrase = self.phrases[index]
        return phrase.is_nominal and not phrase.is_quantity and self.heads[index].is_content

    def get_predicate(self, index: int) -> Word:
        """Return the verb or adjective of `phrases[index]` in its dictionary form."""
        head = self.heads[index]
        return _append_suru(head) if self.phrases[index].is_light_verb else head

    def is_attributive(self, index: int) -> bool:
        """Return whether the predicate `phrases[index]` modifies a noun, or the nominaliser の."""
        phrase = self.phrases[index]
        if phrase.has_comma or phrase.has_period:
            return False
        return phrase.tail[0] == "ん" if phrase.tail else self.words[self.offsets[index + 1] - 1].is_final


@lru_cache(maxsize=100_000)
def join_words(*words: Word) -> Word:
    """Return the word that consists of `words`, with the tag of the last."""
    if len(words) == 1:
        return words[0]
    if words[0].lemma == "御" and words[-1].tag == "状":
        return join_words(*words[1:])  # お|好き
    text, lemma = "".join([word.text for word in words]), "".join([word.lemma for word in words])
    stem = words[words[0].tag == "頭"]
    # A fragment can start a word, as in ア|マプラ and もったい|ない, but cannot take only a suffix.
    has_free_stem = stem.is_free or (stem.tag in "カ幹" and words[1].tag not in "尾準")
    is_free = has_free_stem and len(text) <= MAX_WORD_LENGTH
    return Word(words[-1].tag, text, lemma, words[-1].is_final, is_free, is_free)


@lru_cache(maxsize=50_000)
def _append_suru(noun: Word) -> Word:
    return Word("動", noun.text + "する", noun.lemma + "する", is_free=noun.is_free)
