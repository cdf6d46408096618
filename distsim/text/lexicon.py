"""The reading and the normalised form of a word, which depend on its spelling alone."""

import re

from sudachipy import Morpheme

from distsim.text.characters import KATAKANA
from distsim.text.terms import LATIN_LETTER
from distsim.text.tokenizer import get_dictionary_form, load_dictionary, tokenize_chunk

_READING = re.compile(f"[{KATAKANA}]+")


def describe_word(word: str) -> tuple[str, str]:
    """Return the katakana reading and the normalised form of `word`. Either is `word` if it is unknown."""
    morphemes = list(tokenize_chunk(word))
    if len(morphemes) > 1 and (LATIN_LETTER.search(word) or max(word) > "\uffff"):
        return word, word
    if "".join(map(Morpheme.dictionary_form, morphemes)) == word:
        form = "".join(map(Morpheme.normalized_form, morphemes))
    else:
        morphemes = list(tokenize_chunk(word + "を"))[:-1]  # 帰り alone is analysed as a verb
        if sum(map(len, morphemes)) != len(word):
            return word, word
        form = "".join(
            part.surface() if _is_inflected(part) else part.normalized_form() for part in morphemes
        )
    reading = "".join(map(Morpheme.reading_form, morphemes))
    return reading if _READING.fullmatch(reading) else word, form.replace("為る", "する")


def _is_inflected(morpheme: Morpheme) -> bool:
    return bool(morpheme.surface() != morpheme.dictionary_form() and morpheme.part_of_speech()[4] != "*")


def find_dictionary_form(surface: str, lemma: str) -> str:
    """Return the dictionary form of the verb or adjective `surface`, in the spelling of `surface`.

    The UD treebanks give UniDic's normalised `lemma`: 成る for なっ, where the dictionary form is なる.
    """
    dictionary = load_dictionary(minimal_plugins=True)
    entries = [entry for entry in dictionary.lookup(surface) if entry.part_of_speech()[4] != "*"]
    if any(get_dictionary_form(entry) == lemma for entry in entries):
        return lemma
    lemma_entries = dictionary.lookup(lemma)
    forms = {lemma, *map(Morpheme.normalized_form, lemma_entries)}
    readings = set(map(Morpheme.reading_form, lemma_entries))
    entries.sort(
        key=lambda entry: (entry.part_of_speech()[4].startswith("文語"), entry.normalized_form() not in forms)
    )
    for entry in entries:
        if entry.normalized_form() in forms or entry.dictionary_form_morpheme().reading_form() in readings:
            return get_dictionary_form(entry)
    return lemma.replace("為る", "する")
