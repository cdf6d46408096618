"""The suggestions for an unknown word."""

import pytest

import distsim
from distsim.core.errors import UnknownWordError
from support.counts import write_ncv

NOUNS = [
    *["イヌ", "ねこ", "ｶﾞﾗｽ", "Ｔシャツ", "iPhone", "消しゴム", "自動車", "電話", "電話帳"],
    *["局", "い", "C++", "タケル", "スマートフォン", "バイオリン"],
]


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    rows = [(noun, "を", "見る", 1) for noun in NOUNS] + [("イヌ", "が", "走る", 1)]
    with distsim.open(write_ncv(tmp_path_factory.mktemp("spelling") / "in.ncv", rows)) as opened:
        yield opened


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("いぬ", "イヌ"),
        ("ネコ", "ねこ"),
        ("ﾈｺ", "ねこ"),
        ("がらす", "ｶﾞﾗｽ"),
        ("tシャツ", "Ｔシャツ"),
        ("ＩＰＨＯＮＥ", "iPhone"),
        ("消しごむ", "消しゴム"),
        ("自働車", "自動車"),
        ("電", "電話、電話帳"),
        ("電話局", "電話、電話帳、局"),
        ("c++", "C++"),
        ("スマートホン", "スマートフォン"),
        ("ヴァイオリン", "バイオリン"),
        ("走った", "走る"),
    ],
)
def test_near_spellings_are_suggested(corpus, word, expected):
    with pytest.raises(UnknownWordError) as error:
        corpus.similar(word)
    assert str(error.value) == f"{word} is not in this corpus. Did you mean: {expected}?"


@pytest.mark.parametrize(
    "word", ["象", "開ける", "", ".*", "(", "%", "'", "$word;", "ぞう" * 5000], ids=lambda word: word[:9]
)
def test_unrelated_word_has_no_suggestions(corpus, word):
    with pytest.raises(UnknownWordError, match="No word is spelled like it"):
        corpus.profile(word)
