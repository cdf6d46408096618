"""Emoji, kaomoji and written laughter (www, 笑)."""

import re

from distsim.text.characters import HIRAGANA, JAPANESE, KATAKANA, PARTICLE_PATTERN
from distsim.text.tokenizer import tokenize_chunk

_EMOJI = "©®™ℹ↩↪▶◀⤴⤵〽㊗㊙\u203c\u2049\u20e3\u231a-\u23ff\u2600-\u27bf\u2b05-\u2b55\U0001f000-\U0001faff"
_KAOMOJI_FEATURES = "ωдД∀▽^＾´｀`°≧≦_￣◕‿◡╹꒳◉⊙∇⌒˘ᴗ•;；˙˃˂ᵕ\u0300-\u036f\u3099\u309a"
_KAOMOJI_ARMS = r"\\/＼ヽヾ٩۶ゞσΣ*＊✧੭و"
_EMOTICON = re.compile(
    rf"""
    (?: [{_EMOJI}]
      | (?: [{_KAOMOJI_ARMS}] | (?<![A-Za-z])[mdo] )?+
        [(（]
        (?: [泣汗涙怒爆照] | [苦爆微]?笑い? | [*＊]?[T>＞・@'-][.oO0口ー・-][T<＜・@'-][*＊]?
          | (?= [^()（）]{{0,12}} [{_KAOMOJI_FEATURES}] )
            (?: (?! [{JAPANESE}]{{2}} | [A-Za-z0-9]{{2}} ) [^()（）] ){{2,14}}+ )
        [)）]
        (?: [{_KAOMOJI_ARMS}] | (?:[mbvo]|ノシ?) (?![A-Za-z{KATAKANA}]) )*+
      | \^[_o.-]?\^;?+ | >[_.]?<
      | (?<![!-~]) [:;]-?[)DP] (?![!-~]) | (?<![A-Za-z]) orz (?![A-Za-z])
      | (?<![0-9A-Za-z]) (?: w{{2,}}+ | (?<=[^\x00-\x7f]) (?:w|W{{3,}}+) (?![をがはにのでとへ]) )
        (?![0-9A-Za-z])
      | (?<=[{HIRAGANA}ー！？。、 ]) 笑++ (?![{HIRAGANA}顔声話止談点])
      | 笑++ $ (?<![微苦爆嘲冷失談哄憫一]笑)
    )++
    """,
    re.VERBOSE,
)
# Matches part of every emoticon, and is many times faster to search for.
_CANDIDATE = re.compile(
    rf"[{_EMOJI}^>:;wWz笑(（](?:(?<![(（])|(?![{JAPANESE}]{{2}}|[A-Za-z0-9]{{2}})|.?笑|[Too][oO0])"
)
_CONTEXT_LENGTH = 12  # characters tokenised on each side of an emoticon


def replace_emoticons(text: str) -> str:
    """Remove each emoticon between a noun and its particle, and replace any other with a period."""
    return _EMOTICON.sub(_replace_emoticon, text) if _CANDIDATE.search(text) else text


def _replace_emoticon(match: re.Match[str]) -> str:
    left = match.string[max(0, match.start() - _CONTEXT_LENGTH) : match.start()].rstrip()
    right = match.string[match.end() : match.end() + _CONTEXT_LENGTH].lstrip()
    if not left or not PARTICLE_PATTERN.match(right):
        return "。"
    morphemes = tokenize_chunk(left + right)
    before = next((morpheme for morpheme in morphemes if morpheme.end() == len(left)), None)
    is_noun = before and before.part_of_speech()[0] in ("名詞", "代名詞", "接尾辞")
    return "" if is_noun or right[0] == "を" else "。"
