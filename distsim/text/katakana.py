"""Restoring katakana words that are typed or scanned with similar characters: デ－タ, キャべツ, 力メラ."""

import re
from functools import lru_cache

from distsim.text.characters import KANJI, KATAKANA, PARTICLE_PATTERN
from distsim.text.tokenizer import load_dictionary, tokenize_chunk

_DASHES = "‐‑‒–—―−─━~～〜〰-"
LOOKALIKES = "へべぺり一力口工卜二夕八"
_KATAKANA_BY_LOOKALIKE = dict(zip(LOOKALIKES, "ヘベペリーカロエトニタハ", strict=True))
_MAX_RUN_LENGTH = 40
_KATAKANA_RUN = re.compile(f"[{KATAKANA}{LOOKALIKES}{_DASHES}]{{2,{_MAX_RUN_LENGTH}}}+")
_LOOKALIKE = re.compile(f"[{LOOKALIKES}]")
_LOOKALIKE_BESIDE_KATAKANA = re.compile(f"[{LOOKALIKES}](?:(?<=[{KATAKANA}].)|(?=[{KATAKANA}{_DASHES}]))")
_DASH = re.compile(f"[{_DASHES}](?<=[{KATAKANA}].)(?![{_DASHES.replace('-', r'\-')}0-9A-Za-z])")
_KATAKANA_WORD = re.compile(f"[{KATAKANA}]++")
_KATAKANA_PARTICLE = re.compile(f"ヘ(?<=[{KANJI}].)(?![{KATAKANA}])")
_CONTEXT_LENGTH = 12  # characters tokenised before a run


def restore_katakana(text: str) -> str:
    """Replace the lookalikes and dashes in katakana words, and a katakana ヘ that is the particle."""
    if _LOOKALIKE_BESIDE_KATAKANA.search(text):
        text = _KATAKANA_RUN.sub(_replace_lookalikes, text)
    return _DASH.sub(_replace_dash, _KATAKANA_PARTICLE.sub("へ", text))


def _replace_lookalikes(match: re.Match[str]) -> str:
    """Replace the lookalikes in a run of katakana, if the result has fewer dictionary words."""
    run = match[0]
    if _KATAKANA_WORD.fullmatch(run) or not _KATAKANA_WORD.search(run):
        return run
    left = match.string[max(0, match.start() - _CONTEXT_LENGTH) : match.start()]
    right = match.string[match.end() : match.end() + 1]
    # After katakana, a final へ is the particle, and a final 一 can be a numeral: コンピュータ一台.
    can_end_word = run[-1] != "へ" and right in "をがはにでとのもへ。、"
    indexes = [
        found.start() for found in _LOOKALIKE.finditer(run if can_end_word else run.rstrip(LOOKALIKES))
    ]
    if not indexes:
        return run
    candidates = [_replace_at(run, subset) for subset in ([], indexes, *([index] for index in indexes[:3]))]
    return min(candidates, key=lambda candidate: _count_words(left, _DASH.sub("ー", candidate)))


def _replace_at(run: str, indexes: list[int]) -> str:
    return "".join(
        _KATAKANA_BY_LOOKALIKE[char] if index in indexes else char for index, char in enumerate(run)
    )


def _count_words(context: str, run: str) -> int:
    """Count the morphemes of `context + run`. Each character of an unknown word counts as one."""
    return sum(len(morpheme) if morpheme.is_oov() else 1 for morpheme in tokenize_chunk(context + run))


def _replace_dash(match: re.Match[str]) -> str:
    """Return the long vowel mark, or a comma if the dash separates two words, as in パリ～ロンドン."""
    text, start, end = match.string, match.start(), match.end()
    left = _KATAKANA_WORD.findall(text, max(0, start - _MAX_RUN_LENGTH), start)[-1]
    following = _KATAKANA_WORD.match(text, end, end + _MAX_RUN_LENGTH)
    right = following[0] if following else ""
    if len(left) == 1 or len(right) == 1 or _look_up(f"{left}ー{right}") or not _look_up(left):
        return "ー"
    if not right:
        return "" if PARTICLE_PATTERN.match(text, end) else match[0]
    are_names = all(any(pos[1] == "固有名詞" for pos in _look_up(word)) for word in (left, right))
    return "、" if are_names or (_look_up(right) and not _look_up(f"{left}ー")) else "ー"


@lru_cache(maxsize=10_000)
def _look_up(word: str) -> list[tuple[str, ...]]:
    """Return the part of speech of each dictionary entry for `word`."""
    return [entry.part_of_speech() for entry in load_dictionary(minimal_plugins=True).lookup(word)]
