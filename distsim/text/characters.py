"""Character classes, and a normalisation that preserves the appearance of a text and its line count."""

import re
import unicodedata

KANJI = "\u3400-\u9fff\uf900-\ufaff々〆\U00020000-\U0003ffff"
KATAKANA = "ァ-ヺー"
HIRAGANA = "ぁ-ゖゝゞ"
JAPANESE = KANJI + KATAKANA + HIRAGANA
PARTICLE_PATTERN = re.compile("[をがにでとのへはもや]|から|より|って|など")

_INVISIBLE = (
    "\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069"
    "\ufe00-\ufe0f\ufeff\ud800-\udfff\U000e0000-\U000e01ef"
)
_SPACES = "\t\r\x0b\x0c\x1c-\x1f\x85\xa0\u2000-\u200a\u2028\u2029\u202f\u205f"
_IRREGULAR_CHARACTER = re.compile(f"[{_INVISIBLE}{_SPACES}\u2e80-\u2fd5゛゜]")
_SPACE = re.compile(f"[{_SPACES}]")
# A spacing voicing mark. NFKC decomposes it into a space and a combining mark, so text can have either.
_SPACING_VOICING_MARK = re.compile("(?<=[ぁ-ゖゝァ-ヺヽ]) ?([\u3099\u309aﾞﾟ])")

# PDFs map kanji glyphs to radicals. NFKC does not cover the CJK Radicals Supplement, and it maps the
# Kangxi radicals of the last row to forms that Japanese does not use.
_RADICALS = dict(
    zip(
        "⺟⺠⻁⻄⻆⻑⻘⻝⻣⻤⻨⻩⻫⻭⻯⻲⺐⺓⺼⻉⻗⻖⻏⺩⺫⺾⻌" + "⼾⾭⿈⿊",
        "母民虎西角長青食骨鬼麦黄斉歯竜亀尢幺月贝雨阝阝王罒艹辶" + "戸青黄黒",
        strict=True,
    )
)
_REPLACEMENTS = _RADICALS | {"゛": "\u3099", "゜": "\u309a"}


def normalize_characters(text: str) -> str:
    """Return `text` in NFC, without control characters or tabs, and with kanji instead of radicals."""
    text = _IRREGULAR_CHARACTER.sub(_replace_character, text)
    if any(mark in text for mark in "\u3099\u309aﾞﾟ"):
        text = _SPACING_VOICING_MARK.sub(lambda match: unicodedata.normalize("NFKC", match[1]), text)
    return unicodedata.normalize("NFC", text)


def _replace_character(match: re.Match[str]) -> str:
    character = match[0]
    if character in _REPLACEMENTS:
        return _REPLACEMENTS[character]
    if "\u2e80" <= character <= "\u2fd5":
        return unicodedata.normalize("NFKC", character)
    return " " if _SPACE.match(character) else ""
