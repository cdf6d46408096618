"""Suggesting known words for an unknown one."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from distsim.engine.runner import Runner

_MAX_WORD_LENGTH = 40
# Below these lengths, too little of a word remains to identify it after one or two characters are replaced.
_MIN_SUBSTITUTION_LENGTH = 3
_MIN_EDIT_LENGTH = 5
_TO_KATAKANA = {code: code + ord("ァ") - ord("ぁ") for code in range(ord("ぁ"), ord("ゖ") + 1)}
_KANJI = re.compile("[々㐀-鿿\U00020000-\U0003ffff]")


def suggest_words(source: Runner, word: str) -> list[str]:
    """Return `word` in other kana, width or case, or its kanji spelling; failing that, near matches."""
    word = unicodedata.normalize("NFKC", word)[:_MAX_WORD_LENGTH]
    if not word:
        return []
    characters = [f"(?:{'|'.join(map(re.escape, _get_variants().get(fold_text(c), [c])))})" for c in word]
    inflected = re.fullmatch("(.*[^ぁ-ん])[ぁ-ん]+", word)
    parameters = {
        "word": word,
        "reading": fold_text(word),
        "variant_pattern": "".join(characters),
        "typo_pattern": "|".join(_generate_typo_patterns(word, characters)),
        "inflection_pattern": rf"{re.escape(inflected[1])}\p{{Hiragana}}{{1,3}}" if inflected else "",
    }
    return [suggestion for (suggestion,) in source.fetch_rows("lookup/near_spellings", parameters)]


def _generate_typo_patterns(word: str, characters: list[str]) -> Iterator[str]:
    """Yield a pattern for an edit at each index. A long word allows ホ for フォ, and the reverse."""
    if len(word) < _MIN_SUBSTITUTION_LENGTH:
        return
    for index, character in enumerate(word):
        prefix = "".join(characters[:index])
        if not _KANJI.match(character):
            is_long = len(word) >= _MIN_EDIT_LENGTH
            replacement = r"\P{Han}{0,2}" if is_long else r"\P{Han}"
            yield prefix + replacement + "".join(characters[index + 1 :])
            if is_long:
                yield prefix + r"\P{Han}" + "".join(characters[index + 2 :])
        elif len(_KANJI.findall(word)) > 1:  # Without its only kanji, 開ける would match any verb in ける.
            yield prefix + "." + "".join(characters[index + 1 :])


def fold_text(text: str) -> str:
    """Return `text` in NFKC, lower case and katakana."""
    return unicodedata.normalize("NFKC", text).lower().translate(_TO_KATAKANA)


@cache
def _get_variants() -> dict[str, list[str]]:
    """Return the spellings of each kana, Latin letter, digit and symbol, keyed by its folded form."""
    ranges = [("!", "~"), ("ぁ", "ゖ"), ("ァ", "ー"), ("！", "ﾟ")]
    characters = [chr(code) for first, last in ranges for code in range(ord(first), ord(last) + 1)]
    characters += [chr(code) + mark for code in range(ord("ｦ"), ord("ﾝ") + 1) for mark in "ﾞﾟ"]
    variants = defaultdict(list)
    for character in characters:
        variants[fold_text(character)].append(character)
    return variants
