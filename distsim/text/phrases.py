"""Phrases (文節): a content word with the function words that follow it.

The characters in these patterns are the tags of `distsim.text.words`.
"""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from distsim.text.words import NOUN_TAGS

# A na-adjective after a noun starts a new phrase: 映画|大好き.
_NOUN_RUN = f"[{NOUN_TAGS}](?:[{NOUN_TAGS.replace('状', '')}]|(?<=[頭状])状|状(?=[尾的名字語カ変質]))*+"
_COMPOUND = f"{_NOUN_RUN}(?:・{_NOUN_RUN})*+"
_VERB = "[動補為能有]"
_COPULA = "(?:[でデ][はも]?[有無]|[だナデ]無?)"
_AUXILIARIES = f"(?:[助様易だナデニ]|て[はも]?[補有能良]|ん{_COPULA}|(?<=デ)[はも]?[有無])*+"
_TAIL = "(?:[」をにがでとのへ自比等ねん接てはもやか迄ニ様]++|(?<=様)[だナデ]|。++(?=」))*+"
_PHRASE = re.compile(
    rf"""
    (?=.) 「*+
    (?:
        (?P<idiom> 幹[良無] ) 無? {_AUXILIARIES}
      | (?P<noun> (?:頭?(?:[形良無]|{_VERB}易?)(?=尾))?+ {_COMPOUND} (?!(?<=頭)(?:[形良無]|{_VERB})) )
        (?: (?=[」等為能でデだナ助])
            (?: (?P<light> (?<=[変カ語])」?[為能] | (?<=[名字幹尾])為 ) [補為能]*+
              | (?P<copula> [」等]*+ {_COPULA} | (?<=[状質])助 )
            )
            {_AUXILIARIES}
        )?+
      | 頭? (?P<verb> {_VERB} ) [補為能]*+ {_AUXILIARIES}
      | 頭? (?P<adjective> [形良無] ) 無? {_AUXILIARIES}
      | [^。終、」]
    )?+
    (?P<tail> {_TAIL} )
    (?P<end> [、。]*+ 終?+ )
    """,
    re.VERBOSE,
)
_WHOLE_PHRASE = re.compile(re.sub(r"\?P<\w+>", "?:", _PHRASE.pattern), re.VERBOSE)

# A constituent of a compound: a word with its affixes. A run of katakana is one word, because Sudachi splits
# unknown names arbitrarily, and so is a pair of single kanji. A number is separate from its counter.
_CONSTITUENT = re.compile(
    f"数++|頭?+(?:カ(?:・?カ){{0,7}}+|字字?+|{_VERB}易?+|[^数・尾的])[尾的]{{0,4}}+|[尾的]{{1,4}}+|頭"
)
_CASE = re.compile("[」等迄か]*(?P<case>[をにがでとのへ自比ニ])迄?(?:も|(?P<topic>は))?」*")
_CASE_PARTICLES = {**{tag: tag for tag in "をにがでとのへ"}, "ニ": "に", "自": "から", "比": "より"}
_TOPIC = re.compile("」*(?:等*[はも]|等+|とか[はも]?)")
_GENITIVE = re.compile("[」等]*(?:[へでと自迄]|とか)?の")
_COORDINATOR = re.compile("」*(?:と|とか|や|か)")
_NON_NOMINAL_HEAD = re.compile(f"[代数形良無]|{_VERB}|[状的]$")
_ADVERB = re.compile(".*[状的質][にニ]")

type PhraseKind = Literal["noun", "verb", "adjective", "copula", "other"]


@dataclass(slots=True)
class Phrase:
    """The properties of a phrase that follow from its tags. Offsets count words from its start."""

    tags: str
    length: int
    kind: PhraseKind  # "copula" is a noun or a na-adjective with a copula
    is_predicate: bool
    is_light_verb: bool  # the head is a noun, and する follows it
    is_nominal: bool  # the head is a noun, and not a pronoun, a number or an inflected word
    is_quantity: bool  # the head follows a numeral
    is_adjectival: bool  # the head is an adjective of either class
    constituents: tuple[tuple[int, int], ...]  # the offsets of each part of a compound; the head is the last
    head_start: int
    head_end: int
    has_complex_head: bool  # the head has several words
    is_compound: bool  # there are several constituents, not counting a numeral and its counter
    ending: str  # the tags between the head and the punctuation
    tail: str  # the particles and closing brackets at the end of `ending`
    particle: str  # the case particle of a noun, or ""
    has_wa: bool  # は follows the case particle
    is_topic: bool  # a noun with は, も, って or a similar particle, and no case particle
    is_bare: bool  # a noun with no particle or comma
    is_genitive: bool
    is_coordinated: bool
    has_comma: bool
    has_period: bool
    ends_sentence: bool
    open_count: int  # brackets
    close_count: int


def split_phrases(tags: str) -> list[Phrase]:
    """Return the phrases of a text, given the tags of its words."""
    tags = re.sub("準(?<=[時代].)", "字", tags).replace("準", "尾")
    tags = re.sub("過(?<=[形良無状質].)", "助", tags).replace("過", "補")  # 高すぎる is an adjective
    return list(map(_parse_phrase, _WHOLE_PHRASE.findall(tags)))


@lru_cache(maxsize=100_000)
def _parse_phrase(tags: str) -> Phrase:
    match = _PHRASE.match(tags)
    assert match
    kind: PhraseKind = "other"
    first_word = min(tags.count("「"), len(tags) - 1)
    constituents = [(first_word, first_word + 1)]
    if match["noun"]:
        kind = "verb" if match["light"] else "copula" if match["copula"] else "noun"
        constituents = [part.span() for part in _CONSTITUENT.finditer(tags, *match.span("noun"))]
    elif match["verb"]:
        kind, constituents = "verb", [match.span("verb")]
    elif match["adjective"] or match["idiom"]:
        kind, constituents = "adjective", [match.span("idiom" if match["idiom"] else "adjective")]
    start, end = constituents[-1]
    head, tail = tags[start:end], match["tail"]
    is_na_adjective = bool(match["noun"]) and (
        head[-1] in "状的" or (kind == "copula" and (head[-1] == "質" or tags[end:] == "ナ"))
    )
    if kind == "noun" and _ADVERB.match(tags):
        kind = "other"
    elif kind == "noun" and head[-1] == "状" and not _CASE.fullmatch(tail):
        kind = "copula"  # the copula is dropped: 犬が好き。
    is_quantity = tags[:start].endswith("数")
    # A counter with a suffix is not a word: the 回目 of 3回目.
    is_nominal = (
        match["noun"] and not _NON_NOMINAL_HEAD.search(head) and not (is_quantity and head[1:].endswith("尾"))
    )
    is_noun = kind == "noun"
    case = _CASE.fullmatch(tail) if is_noun else None
    has_comma, has_period = "、" in match["end"], bool(match["end"].strip("、"))
    return Phrase(
        tags=tags,
        length=len(tags),
        kind=kind,
        is_predicate=kind in ("verb", "adjective", "copula"),
        is_light_verb=bool(match["light"]),
        is_nominal=bool(is_nominal) and kind != "other",
        is_quantity=is_quantity,
        is_adjectival=kind == "adjective" or head == "大" or (kind == "copula" and is_na_adjective),
        constituents=tuple(constituents),
        head_start=start,
        head_end=end,
        has_complex_head=end - start > 1,
        is_compound=kind != "other" and len(constituents) > 1 + (is_quantity and head == "尾"),
        ending=tags[end : match.start("end")],
        tail=tail,
        particle=_CASE_PARTICLES[case["case"]] if case else "",
        has_wa=bool(case and case["topic"]),
        is_topic=is_noun and bool(_TOPIC.fullmatch(tail)),
        is_bare=is_noun and not tail and not has_comma,
        is_genitive=is_noun and not match["end"] and bool(_GENITIVE.fullmatch(tail)),
        is_coordinated=is_noun and bool(_COORDINATOR.fullmatch(tail)),
        has_comma=has_comma,
        has_period=has_period,
        ends_sentence=tags[-1] == "終",
        open_count=tags.count("「"),
        close_count=tags.count("」"),
    )
