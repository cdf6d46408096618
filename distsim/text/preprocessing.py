"""Rewriting a sentence into the form that Sudachi's dictionary expects."""

import re
import unicodedata
from itertools import pairwise

from distsim.text.characters import KANJI, KATAKANA
from distsim.text.emoticons import replace_emoticons
from distsim.text.katakana import LOOKALIKES, restore_katakana
from distsim.text.paragraphs import unify_punctuation

_WIDTH_VARIANTS = re.compile("[０-９Ａ-Ｚａ-ｚ＃＆＋－．／：＠＿　｡-ﾟ]+")
# A separator would end a clause or a sentence. The version in a name keeps it: Python 3.12.
_SEPARATED_NUMBER = re.compile(r"(?<![A-Za-z0-9.])(?<![A-Za-z][ -])[0-9]++(?:[,.，][0-9]++)++")

_URL_CHARACTER = r"[!#-'*-;=?-Z\\^-z|~]"
_ADDRESS = re.compile(
    rf"""
    (?<![A-Za-z0-9_.+-])
    (?: (?: w*+ (?i:[a-z]{{2,8}}://|www\.(?=[a-z0-9]))
          | (?:[a-z0-9-]++\.)+ (?:com|org|net|jp|gov|edu|info|io|ly|be)(?![A-Za-z0-9]) )
        {_URL_CHARACTER}*+ (?: (?<=[/=#]) [{KANJI}{KATAKANA}]++ {_URL_CHARACTER}*+ )*+
      | (?:mailto:)? [A-Za-z0-9_.+-]*+ @ [A-Za-z0-9_-]++ (?:\.[A-Za-z0-9-]++)*+
    )
    """,
    re.VERBOSE,
)
# A pronoun takes the particle that follows the address, and is not counted.
_ADDRESS_REPLACEMENT = "それ"

_SEPARATE_PARTICLE = re.compile(" (?:[がをにはのでとへもたて。、]|から|より|まで)(?: |$)")
_SPACE_BETWEEN_WORDS = re.compile(r" ++(?:(?![!-~])|(?<![!-~] ))")

# Sudachi reads 毎日本を as 毎|日本, and 今家に as a surname.
_ADVERB_BEFORE_NOUN = re.compile("([毎昨]日(?=本[をが])|今(?=家[にでをへかが]))")

_PARENTHETICAL = re.compile("[(（]((?:[^()（）]|[(（][^()（）]*+[)）])*+)[)）]")


def _format_ranges(first: str, last: str, excluded: str) -> str:
    """Return the contents of a character class that has `first` to `last`, except `excluded`."""
    gaps = [ord(first) - 1, *sorted(ord(char) for char in excluded if first <= char <= last), ord(last) + 1]
    return "".join(f"{chr(low + 1)}-{chr(high - 1)}" for low, high in pairwise(gaps) if high - low > 1)


# Most sentences have nothing to rewrite. This finds the others by a character outside a common set, a
# lookalike next to katakana, or the start of `_ADVERB_BEFORE_NOUN`. It begins with one character class,
# because the search for that is several times faster than for alternatives.
_CONDITIONAL_TRIGGERS = LOOKALIKES + "―今毎昨"
_COMMON_CHARACTERS = "".join(
    _format_ranges(first, last, _CONDITIONAL_TRIGGERS + "ヘ笑") for first, last in ("ぁん", "ァヺ", "一鿿")
)
_NEEDS_REWRITING = re.compile(
    f"[^0-9、。「」『』！？・…々ー{_COMMON_CHARACTERS}]"
    f"(?:(?<![{_CONDITIONAL_TRIGGERS}])|(?<=[{KATAKANA}].)|(?=[{KATAKANA}]|日本|家))"
)


def preprocess_sentence(sentence: str) -> str:
    """Return the text to tokenise. Its parentheticals follow it as separate sentences."""
    if not _NEEDS_REWRITING.search(sentence):
        return sentence
    text = _WIDTH_VARIANTS.sub(lambda match: unicodedata.normalize("NFKC", match[0]), sentence)
    if "." in text or "@" in text or "://" in text:
        text = _ADDRESS.sub(_ADDRESS_REPLACEMENT, text)
    text = replace_emoticons(text)
    if " " in text:
        text = _remove_token_spaces(text)
    if "." in text or "," in text or "，" in text:
        text = _SEPARATED_NUMBER.sub(lambda match: re.sub(r"\D", "", match[0]), unify_punctuation(text))
    text = _ADVERB_BEFORE_NOUN.sub(r"\1、", restore_katakana(text))
    parts = _PARENTHETICAL.split(text)
    return "。".join(["".join(parts[::2]), *parts[1::2]])


def _remove_token_spaces(text: str) -> str:
    """Remove the spaces of text that is already split by character or by word. Keep any other spaces."""
    tokens = text.split()
    if len(tokens) > 2 and max(map(len, tokens)) == 1:
        return "".join(tokens)
    return _SPACE_BETWEEN_WORDS.sub("", text) if _SEPARATE_PARTICLE.search(text) else text
