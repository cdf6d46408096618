"""Feature extraction for the bracket classifier.

Model files store the feature names, so a change to the name or meaning of one requires a new model format.
"""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from distsim.brackets.context import Context
from distsim.text.tokenizer import Tokenizer, load_dictionary

# Bracket kinds with similar usage share weights, so that rare kinds need few training items.
FAMILIES = ("(", "「『«", "【[〔〈《<{≪")
FAMILY_INDEXES = {kind: index for index, kinds in enumerate(FAMILIES) for kind in kinds}

_SCRIPT_RANGES = {
    "0": r"\d",
    "a": "a-z",
    "A": "A-Z",
    "あ": "ぁ-ゖ",
    "ア": "ァ-ヺー",
    "一": "〇一二三四五六七八九十",
    "漢": "々㐀-鿿",
    "(": r"(\[【〔〈《<{≪",
    ")": r")\]】〕〉》>}≫",
    "「": "「『«",
    "」": "」』»",
    "。": "。!?",
    "・": "・●○■□◆◇▼▽▲△★☆※*",
}
_DIGIT_MASK = str.maketrans("123456789", "0" * 9)
_REPEATED_CHARACTER = re.compile(r"(.)(?=\1)")

# Closed classes of content, with too many members for the training data to cover.
_FORMULA = re.compile(
    r"(?P<sign>[株有財社資名医学宗福]|[一公][社財]|[前中後]?略|以下略|TM|[RC]"
    r"|[注註※*問]\d*|[a-z]|[ivx]{2,4}|[ア-コロハ一二三四五六七八九十])"
    r"|(?P<weekday>[月火水木金土日祝])"
    r"|(?P<small>[1-3])|(?P<digit>\d)|(?P<age>\d\d)"
    r"|(?P<reading>[ぁ-ゖー・]{3,})"
    r"|(?P<credit>.*(?:より|による|によると|提供|引用|撮影))"
    r"|(?P<note>(?:なお|ただし|但し|ちなみに|※|.?注:).+)"
)
_PERSON = re.compile(r"(?:さん|ちゃん|くん|[君氏様男女児子娘孫弟妹兄姉]|少年)$")
_CLAUSE = re.compile("[^ぁ-ん](?:は|[がをに][^ぁ-ん])")
_QUOTATION_CUE = re.compile(r"こう|次の|以下|コメント|談話")
# A particle without its noun is often tagged wrongly, so it is matched by its surface form.
_PARTICLE = re.compile("[をにがでとはもやのへだ]|から|より|など|まで|って")
_RIGHT_CONTEXT_CLASSES = {
    "": "edge",
    "。": "stop",
    "、": "comma",
    "」": "close",
    ")": "close",
    "(": "(",
    "「": "「",
}


class _ScriptTable(dict[int, str]):
    """A table for `str.translate` that maps a character to the symbol of its script."""

    def __missing__(self, code: int) -> str:
        char = chr(code)
        names = (name for name, chars in _SCRIPT_RANGES.items() if re.match(f"[{chars}]", char))
        return self.setdefault(code, next(names, char))


_SCRIPT_TABLE = _ScriptTable()


class _Word(NamedTuple):
    text: str
    role: str
    tag: str


_BOUNDARY_WORD = _Word("", "edge", "")


@cache
def _load_tokenizer() -> Tokenizer:
    return Tokenizer("B", {"surface", "pos"})


@cache
def _describe_pos(pos_id: int) -> tuple[str, str]:
    """Return the coarse syntactic role and the full part-of-speech tag of `pos_id`."""
    major, minor, third, _, _, form = load_dictionary().pos_of(pos_id) or [""] * 6
    form = form.partition("-")[0]
    if form in ("終止形", "命令形", "意志推量形") or minor == "終助詞":
        role = "final"
    elif minor == "句点":
        role = "stop"
    elif major == "補助記号":
        role = minor
    elif major in ("助詞", "助動詞"):
        role = "particle"
    else:
        role = "noun" if major in ("名詞", "代名詞", "接尾辞", "接頭辞", "記号") else "other"
    return role, f"{major}/{minor}/{third}/{form}"


@lru_cache(maxsize=1 << 15)
def _tokenize_window(text: str) -> list[_Word]:
    """Tokenise a window of a few characters, which is much cheaper than tokenising the line."""
    return [
        _Word(word.surface().translate(_DIGIT_MASK), *_describe_pos(word.part_of_speech_id()))
        for word in _load_tokenizer()(text)
    ] or [_BOUNDARY_WORD]


def _classify_left_context(before: str) -> str:
    """Return "start" at the start of a sentence, or else the role of the last word of `before`."""
    role = _tokenize_window(before[-6:])[-1].role
    return "start" if role in ("edge", "stop") else role


def _classify_right_context(after: str) -> str:
    """Return the class of the start of `after`. A particle shows that the expression is a constituent."""
    return (
        "particle"
        if _PARTICLE.match(after)
        else _RIGHT_CONTEXT_CLASSES.get(after[:1].translate(_SCRIPT_TABLE), "word")
    )


def extract_features(context: Context) -> list[str]:
    """Return the names of the active features of `context`. A name may repeat."""
    kind, before, inside, after, parent_kind, before_run, after_run, is_list_number = context
    previous, following, last_words = (
        _tokenize_window(before[-6:])[-1],
        _tokenize_window(after[:5])[0],
        _tokenize_window(inside[-12:]),
    )
    left_scripts, right_scripts, scripts = (
        text.translate(_SCRIPT_TABLE) for text in (before[-16:], after[:16], inside[-40:])
    )
    content = inside.translate(_DIGIT_MASK)
    size_class = min(len(inside), 128).bit_length()
    shape = scripts if len(scripts) < 4 else _REPEATED_CHARACTER.sub("", scripts)
    hiragana_quintile = scripts.count("あ") * 5 // (len(scripts) + 1)
    formula = match.lastgroup if (match := _FORMULA.fullmatch(inside)) else ""
    has_clause = bool(_CLAUSE.search(inside[-40:]))

    ending = "final" if last_words[-1].role == "stop" else last_words[-1].role
    left, right = _classify_left_context(before), _classify_right_context(after)
    run_left, run_right = _classify_left_context(before_run), _classify_right_context(after_run)
    is_ungoverned = run_right in ("edge", "word", "stop")
    attachment = f"{is_ungoverned} {kind} {bool(parent_kind)}"

    return [
        # Bracket kinds
        "bias",
        f"kind {kind}",
        f"parent {parent_kind}",
        f"parent+script-1 {parent_kind} {left_scripts[-1:]}",
        # Surrounding text
        f"word-1 {previous.text}",
        f"tag-1 {previous.tag}",
        f"char-1 {before[-1:].translate(_DIGIT_MASK)}",
        f"script-1 {left_scripts[-1:]}",
        f"script-2 {left_scripts[-2:]}",
        f"word+1 {following.text}",
        f"tag+1 {following.tag}",
        f"script+1 {right_scripts[:1]}",
        f"script+2 {right_scripts[:2]}",
        f"scripts {left_scripts[-1:]} {right_scripts[:1]}",
        f"left {left}",
        f"right {right}",
        f"sides {left} {right}",
        f"run-left {run_left}",
        f"run-right {run_right}",
        f"run-sides {run_left} {run_right}",
        *[f"behind {script}" for script in set(left_scripts)],
        *[f"ahead {script}" for script in set(right_scripts)],
        # Content
        f"whole {content if len(content) <= 6 else ''}",
        f"first1 {content[:1]}",
        f"first2 {content[:2]}",
        f"last2 {content[-2:]}",
        f"last-word {last_words[-1].text}",
        f"last-tag {last_words[-1].tag}",
        f"ending {ending}",
        f"size {size_class}",
        f"shape {shape if len(shape) < 5 else 'long'}",
        f"hiragana {hiragana_quintile}",
        f"formula {formula}",
        f"listed {is_list_number}",
        f"clause {has_clause}",
        *[f"word {word.text}" for word in last_words],
        *[f"tag {word.tag}" for word in last_words],
        *[f"has {script}" for script in set(scripts)],
        *[f"larger {smaller}" for smaller in range(size_class)],
        # Conjunctions, which a linear model cannot derive from the single features
        f"ending+left {ending} {left}",
        f"ending+right {ending} {right}",
        f"ending+sides {ending} {left} {right}",
        f"ending+run-right {ending} {run_right}",
        f"ending+run-sides {ending} {run_left} {run_right}",
        f"clause+left {has_clause} {left}",
        f"clause+run-right {has_clause} {run_right}",
        f"clause+sides {has_clause} {left} {run_right}",
        f"size+left {size_class} {left}",
        f"size+run-right {size_class} {run_right}",
        f"formula+left {formula} {left}",
        f"formula+right {formula} {right}",
        f"formula+person {formula} {bool(_PERSON.search(before[-3:]))}",
        f"announced {bool(_QUOTATION_CUE.search(before_run[-20:]))} {is_ungoverned}",
        f"standing+ending {attachment} {ending}",
        f"standing+prose {attachment} {hiragana_quintile > 0 and size_class > 3}",
        f"standing+run-left {attachment} {run_left}",
    ]
