"""The Japanese phrase that a row of counts stands for."""

from distsim.core.relations import Pos

# A relation that is not listed is a particle, which stands between the two words.
_PATTERNS = {
    "topic": "{noun}は{collocate}",
    "no_head": "{noun}の{collocate}",
    "no_modifier": "{collocate}の{noun}",
    "coordinate": "{noun}と{collocate}",
    "adjective_modifier": "{collocate}{separator}{noun}",
    "adjective_predicate": "{noun}が{collocate}",
    "verb_modifier": "{collocate}{noun}",
    "compound_head": "{noun}{collocate}",
    "compound_modifier": "{collocate}{noun}",
}

_STEMS_ENDING_IN_I = ("きれい", "嫌い", "きらい", "幸い", "ていねい", "あいまい")


def format_phrase(word: str, relation: str, collocate: str, pos: Pos = "noun") -> str:
    """Return a phrase such as 手を握る. If `word` is a verb or an adjective, `collocate` is the noun."""
    noun, collocate = (word, collocate) if pos == "noun" else (collocate, word)
    # An adjectival noun is stored as its stem: 静か for 静かな.
    is_inflected = collocate.endswith(("い", "な", "同じ", "〜")) and not collocate.endswith(
        _STEMS_ENDING_IN_I
    )
    separator = "" if is_inflected else "な"
    pattern = _PATTERNS.get(relation, "{noun}{relation}{collocate}")
    return pattern.format(noun=noun, relation=relation, collocate=collocate, separator=separator)
