"""Words, each with a one-character tag, so that the phrase grammar can be a regular expression."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache

from sudachipy import Morpheme

from distsim.text.characters import HIRAGANA, KANJI, KATAKANA
from distsim.text.tokenizer import get_dictionary_form
from distsim.text.word_classes import (
    ADJECTIVE_STEMS,
    ADVERBIAL_NOUNS,
    BOUND_NOUNS,
    DETERMINER_PREFIXES,
    FREE_SUFFIXES,
    FUNCTION_NOUNS,
)

# A key is "part of speech:lemma" or "part of speech". The most specific key determines the tag.
# `_select_tag` refines some tags:
#   カ a katakana noun          字 a noun of one kanji    幹 in ADJECTIVE_STEMS    準 in FREE_SUFFIXES
#   デ ナ ニ the copula as で, な and に
# The remaining tags are 語 for a term, 終 for the end of a sentence, and 他 for any other word.
_TAGS = {
    "名詞": "名",
    "名詞 普通名詞 サ変可能": "変",  # a noun that takes する
    "名詞 普通名詞 サ変形状詞可能": "変",
    "名詞 普通名詞 副詞可能": "時",  # a noun that can be an adverb
    "名詞 普通名詞 形状詞可能": "質",  # a noun that can be an adjective
    "名詞 数詞": "数",
    "名詞 助動詞語幹": "様",
    "記号": "名",
    "代名詞": "代",
    "接頭辞": "頭",
    **{f"接頭辞:{lemma}": "此" for lemma in DETERMINER_PREFIXES},
    "接尾辞": "尾",
    "接尾辞 形状詞的": "的",
    "接尾辞 形容詞的": "易",
    "接尾辞 動詞的": "助",
    "形状詞": "状",  # an adjective that takes な
    "形状詞 助動詞語幹": "様",
    "形容詞": "形",
    "形容詞 非自立可能": "良",  # an adjective that can be an auxiliary
    "形容詞:無い": "無",
    "副詞": "副",
    "連体詞": "此",
    "連体詞:大きな": "大",  # an adjective that is never a predicate
    "連体詞:小さな": "大",
    "連体詞:可笑しな": "大",
    "動詞": "動",
    "動詞 非自立可能": "補",  # a verb that can be an auxiliary
    "動詞:過ぎる": "過",  # an auxiliary of adjectives too
    "動詞:為る": "為",
    "動詞:出来る": "能",
    "動詞:致す": "能",
    "動詞:為さる": "能",
    "動詞:下さる": "能",
    "動詞:頂く": "能",
    "動詞:有る": "有",
    "動詞:御座る": "有",
    "助動詞": "助",
    "助動詞:だ": "だ",
    "助動詞:です": "だ",
    "助動詞:なり": "だ",
    "助動詞:らしい": "だ",
    "助詞": "等",  # など, だけ and similar particles
    "助詞 終助詞": "ね",
    "助詞 準体助詞": "ん",
    "助詞 接続助詞": "接",
    "助詞 接続助詞:て": "て",
    "助詞 接続助詞:で": "て",
    "助詞 係助詞": "も",
    "助詞 係助詞:は": "は",
    "助詞 副助詞:や": "や",
    "助詞 副助詞:やら": "や",
    "助詞 副助詞:か": "か",
    "助詞 副助詞:まで": "迄",
    **{f"助詞 格助詞:{particle}": particle for particle in "をにがでとのへ"},
    "助詞 格助詞:から": "自",
    "助詞 格助詞:より": "比",
    **{f"接続詞:{lemma}": "及" for lemma in ("及び", "並びに", "又は", "或いは", "若しくは", "乃至")},
    "補助記号 句点": "。",
    "補助記号 読点": "、",
    "補助記号 括弧開": "「",
    "補助記号 括弧閉": "」",
    "補助記号": "・",
    "補助記号:＂": " ",  # a straight quotation mark can either open or close
    "空白": " ",
}
NOUN_TAGS = "名字幹準語カ変時質数代尾的状頭"

_KATAKANA_WORD = re.compile(f"[{KATAKANA}]+")
_SINGLE_KANJI = re.compile(f"[{KANJI}]")
_QUANTITY = re.compile("[0-9何幾][人回度つ個]|[一二][回度つ]")  # a numeral and a counter in one entry
# A Latin initial, or the kana spelling of a function noun whose normalised form is a content noun.
_FUNCTION_SPELLING = re.compile("[A-Za-z]|もの|もん|とき|うち|ところ|とこ|あと|ほか")
# The voiced form that a noun has only as the last element of a compound: 回転ずし, 町づくり.
_VOICED_ELEMENT = re.compile(f"[ぢづ][{HIRAGANA}]+|ずし|がたり|ばなし")
_BOUND_SUFFIX = re.compile(f"[{HIRAGANA}ー]+|[達等共様殿君氏目的気毎振付宛程]")
_NOISE = re.compile(
    f"[{HIRAGANA}{KATAKANA}ヽヾ々〆〇]|[ぁぃぅぇぉっゃゅょんァィゥェォッャュョンーゝゞヽヾ々].*"
)
_EXPRESSIVE_SPELLING = re.compile(f"[ー〜～~ぁぃぅぇぉ]|っ$|^すっ|[^いイ]$|^[{KATAKANA}]+$")

MAX_WORD_LENGTH = 64


@dataclass(slots=True, eq=False)
class Word:
    """The properties of a morpheme that the rules read."""

    tag: str
    text: str  # the form that is output
    lemma: str  # the normalised form, which identifies a word in any spelling
    is_final: bool = False  # in the form that ends a sentence or modifies a noun
    is_free: bool = True  # can be a word by itself, unlike an affix or a stray kana
    is_content: bool = True  # is free, and not a function noun


SENTENCE_END = Word("終", "", "")
SPACE = Word(" ", " ", " ")


@cache
def _get_tags_by_lemma(pos: tuple[str, ...]) -> dict[str, str]:
    """Return the `_TAGS` entries that apply to `pos`. The empty lemma has the default tag."""
    levels = [" ".join(pos[:depth]) for depth in (1, 2, 3)]
    entries = [(*key.partition(":"), tag) for key, tag in _TAGS.items()]
    return {"": "他"} | {lemma: tag for level in levels for name, _, lemma, tag in entries if name == level}


def _select_tag(pos: tuple[str, ...], lemma: str, surface: str) -> str:
    tags = _get_tags_by_lemma(pos)
    tag = tags.get(lemma) or tags[""]
    if tag == "だ":
        return {"で": "デ", "な": "ナ", "に": "ニ"}.get(surface, tag)
    if tag in "名変" and not any(map(str.isalnum, surface)) and pos[2] != "助数詞可能":
        return "・"  # Sudachi tags an unknown symbol as a noun
    if tag in "名変質" and lemma in ADJECTIVE_STEMS:
        return "幹"
    if tag == "尾" and surface in FREE_SUFFIXES:
        return "準"
    if tag in "名変" and _VOICED_ELEMENT.fullmatch(surface):
        return "尾"
    if tag == "質" and lemma.endswith("的"):
        return "状"
    if tag == "名" and lemma in ADVERBIAL_NOUNS:
        return "時"
    if tag in "名変時" and _QUANTITY.fullmatch(surface):
        return "数"
    if tag == "名" and _SINGLE_KANJI.fullmatch(surface) and pos[2] != "助数詞可能":
        return "字"
    return "カ" if tag in "名変" and _KATAKANA_WORD.fullmatch(lemma) else tag


def is_bound_suffix(suffix: str) -> bool:
    """Return whether `suffix` is never a noun by itself, as つ is not and 円 is."""
    return bool(_BOUND_SUFFIX.fullmatch(suffix))


def create_word(morpheme: Morpheme, normalize: bool, prefer_surface: bool) -> Word:
    """Describe `morpheme`. Its text is the normalised form, the surface or the dictionary form."""
    pos, lemma, text = morpheme.part_of_speech(), morpheme.normalized_form(), get_dictionary_form(morpheme)
    surface = unicodedata.normalize("NFKC", morpheme.surface())
    if len(surface) != len(morpheme) or not surface:  # one character, such as ㍿, became several morphemes
        surface = morpheme.dictionary_form()
    tag = _select_tag(pos, lemma, surface)
    if tag == " ":
        return SPACE
    if lemma == "為る":
        lemma = "する"  # as in 勉強する
    elif tag == "大":
        text, lemma = text[:-1] + "い", lemma[:-1] + "い"
    elif lemma == "好く" and surface in ("好き", "すき"):  # the verb is obsolete in this form
        tag, text, lemma = "状", surface, "好き"
    if normalize or pos[4].startswith("文語") or (tag in "形良無" and _EXPRESSIVE_SPELLING.search(text)):
        text = lemma + "い" * (tag in "形良無" and lemma.endswith("し"))
    elif prefer_surface and pos[4] == "*":
        text = surface
    is_free = tag not in NOUN_TAGS or not (
        tag in "頭的"
        or (tag == "尾" and is_bound_suffix(text))
        or lemma in BOUND_NOUNS
        or _NOISE.fullmatch(text)
        or len(text) > MAX_WORD_LENGTH
    )
    is_content = is_free and lemma not in FUNCTION_NOUNS and not _FUNCTION_SPELLING.fullmatch(text)
    return Word(tag, text, lemma, pos[5].startswith(("終止形", "連体形")), is_free, is_content)
