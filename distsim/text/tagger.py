"""Splitting sentences into words."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from sudachipy import Morpheme, MorphemeList

from distsim.text.preprocessing import preprocess_sentence
from distsim.text.terms import LATIN_LETTER, TermMatcher, find_latin_names
from distsim.text.tokenizer import tokenize_chunk
from distsim.text.words import MAX_WORD_LENGTH, NOUN_TAGS, SENTENCE_END, SPACE, Word, create_word

# Sudachi's character table has no kanji outside the BMP. Each is tokenised as its common variant if it has
# one, and otherwise as a kanji that is in no dictionary entry.
_SUPPLEMENTARY_KANJI = re.compile("[\U00020000-\U0003ffff]")
_KANJI_VARIANTS = dict(zip("𠮷𠮟𡈽𠀋𥔎𣘺𦚰𠩤𡌛𢌞𩵋𠘨𪘂𤇆𠵅", "吉叱土丈崎橋脇原野廻魚凡齧烟喋", strict=True))
_UNKNOWN_KANJI = "㐀"
# Replaces a term during tokenisation. Sudachi makes a run of Cyrillic letters one unknown noun.
_TERM_PLACEHOLDER = "ѫ"
_NEEDS_MASKING = re.compile(f"{LATIN_LETTER.pattern[:-1]}\U00020000-\U0003ffff]")
_REDUNDANT_SPACE = re.compile(f" (?:(?<![{NOUN_TAGS}].)|(?![名字幹語カ変時質代頭]))")
_MAX_CACHED_SURFACES = 50_000


class _Mask(NamedTuple):
    terms: list[str]
    masked: str  # the text with a placeholder for each term
    substituted: str  # the same, with a BMP kanji for each supplementary one


class Tagger:
    """Splits sentences into words. With `normalize`, a word's text is its normalised form."""

    def __init__(self, normalize: bool = False, terms: Iterable[str] = ()) -> None:
        self._normalize = normalize
        self._words_by_id: dict[int, Word] = {}
        # One id is shared by many unknown words, and by a Latin letter in either case.
        self._words_by_surface: dict[tuple[int, str], Word] = {}
        self._create_term = lru_cache(maxsize=_MAX_CACHED_SURFACES)(self._create_term_word)
        terms = [term for term in map(preprocess_sentence, terms) if _is_noun_term(term)]
        self._term_matcher = TermMatcher(terms) if terms else None

    def tag_sentences(self, sentences: Iterable[str]) -> list[Word]:
        """Return the words of all `sentences`, with `SENTENCE_END` after each sentence.

        No sentence may be longer than `MAX_CHUNK_LENGTH`.
        """
        texts = list(map(preprocess_sentence, sentences))
        masks = {
            text: self._mask_text(text) for text in texts if self._term_matcher or _NEEDS_MASKING.search(text)
        }
        # Tokenising is a separate pass: alternating it with the lookups evicts both from the CPU cache.
        morphemes_by_text = {
            text: tokenize_chunk(masks[text].substituted if text in masks else text)
            for text in dict.fromkeys(texts)
        }
        words: list[Word] = []
        for text in texts:
            morphemes = morphemes_by_text[text]
            sentence_words = self._convert_morphemes(morphemes)
            words += (
                self._unmask_words(sentence_words, morphemes, masks[text])
                if text in masks
                else sentence_words
            )
            words.append(SENTENCE_END)
        return _remove_spaces(words) if SPACE in words else words

    def _convert_morphemes(self, morphemes: MorphemeList) -> list[Word]:
        words = list(map(self._words_by_id.get, map(Morpheme.word_id, morphemes)))
        if not all(words):
            words = [word or self._get_word(morphemes[index]) for index, word in enumerate(words)]
        return words  # type: ignore[return-value]

    def _get_word(self, morpheme: Morpheme) -> Word:
        word_id, surface = key = morpheme.word_id(), morpheme.surface()
        if word := self._words_by_surface.get(key) or self._words_by_id.get(word_id):
            return word
        has_shared_id = morpheme.is_oov() or bool(LATIN_LETTER.search(unicodedata.normalize("NFKC", surface)))
        word = create_word(morpheme, self._normalize, has_shared_id)
        if not has_shared_id:
            self._words_by_id[word_id] = word
            return word
        if len(self._words_by_surface) >= _MAX_CACHED_SURFACES:
            self._words_by_surface.clear()
        self._words_by_surface[key] = word
        return word

    def _mask_text(self, text: str) -> _Mask:
        """Replace the terms and the supplementary kanji. Of overlapping terms, the first and longest wins."""
        spans = list(find_latin_names(text))
        if self._term_matcher:
            spans += self._term_matcher.find_spans(text)
        parts, terms, position = [], [], 0
        for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
            if start >= position:
                parts.append(text[position:start])
                terms.append(text[start:end])
                position = end
        masked = _TERM_PLACEHOLDER.join(
            [part.replace(_TERM_PLACEHOLDER, "") for part in [*parts, text[position:]]]
        )
        substituted = _SUPPLEMENTARY_KANJI.sub(
            lambda match: _KANJI_VARIANTS.get(match[0], _UNKNOWN_KANJI), masked
        )
        return _Mask(terms, masked, substituted)

    def _unmask_words(self, words: list[Word], morphemes: MorphemeList, mask: _Mask) -> list[Word]:
        if mask.substituted != mask.masked:
            words = [
                _restore_kanji(word, morpheme.surface(), mask.masked[morpheme.begin() : morpheme.end()])
                for word, morpheme in zip(words, morphemes, strict=True)
            ]
        # From the end, because adjacent terms are one word that becomes several.
        terms = list(map(self._create_term, mask.terms))
        for index in reversed([index for index, word in enumerate(words) if _TERM_PLACEHOLDER in word.text]):
            term_count = words[index].text.count(_TERM_PLACEHOLDER)
            words[index : index + 1], terms = terms[-term_count:], terms[:-term_count]
        return words

    def _create_term_word(self, term: str) -> Word:
        morphemes = tokenize_chunk(term)
        is_known = len(morphemes) == 1 and not morphemes[0].is_oov()
        lemma = morphemes[0].normalized_form() if is_known else term
        is_free = len(term) <= MAX_WORD_LENGTH
        return Word("語", lemma if self._normalize else term, lemma, is_free=is_free, is_content=is_free)


def _is_noun_term(term: str) -> bool:
    """Return whether to mask `term`. A verb or an adjective in the dictionary is already one word."""
    if not 0 < len(term) <= MAX_WORD_LENGTH:
        return False
    morphemes = tokenize_chunk(term)
    is_predicate = morphemes[0].part_of_speech()[4] != "*" and morphemes[0].dictionary_form() == term
    return not is_predicate


def _restore_kanji(word: Word, surface: str, original: str) -> Word:
    """Return `word`, which was tokenised as `surface`, with the kanji of `original`."""
    if surface == original:
        return word
    text = word.text.translate(str.maketrans(surface, original))
    is_variant = _UNKNOWN_KANJI not in surface
    return replace(word, text=text, lemma=word.lemma if is_variant else text)


def _remove_spaces(words: list[Word]) -> list[Word]:
    """Remove the spaces, except those that separate two nouns."""
    tags = "".join([word.tag for word in words])
    kept: list[Word] = []
    position = 0
    for match in _REDUNDANT_SPACE.finditer(tags):
        kept += words[position : match.start()]
        position = match.end()
    return kept + words[position:]
