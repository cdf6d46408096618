"""`--terms` and `--stop-words`."""

import pytest

from support.text import format_relation, format_triples


@pytest.mark.parametrize(
    ("terms", "text", "expected"),
    [
        ({"機械学習"}, "機械学習を使う。", "機械学習 を 使う"),
        ({"機械学習"}, "画像を機械学習する。", "画像 を 機械学習する"),
        ({"となりの山田くん"}, "となりの山田くんを見る。", "となりの山田くん を 見る"),
        ({"電子", "電子レンジ", "電子レンジ台"}, "電子レンジを買う。", "電子レンジ を 買う"),
        ({"ＡＩ搭載ｶﾒﾗ"}, "AI搭載カメラを買う。", "AI搭載カメラ を 買う"),
        ({"深層", "学習機"}, "深層学習機を買う。", "学習機 を 買う"),
        ({"京都"}, "東京都に住む。", "東京都 に 住む"),
        ({"ねこ"}, "風邪でねこむ。", "風邪 で ねこむ"),
        ({"走る"}, "犬が走る。", "犬 が 走る"),
        ({"Go"}, "Googleで調べる。", "Google で 調べる"),
        ({"^]\\-"}, "犬が走る。", "犬 が 走る"),
    ],
)
def test_term_stays_whole(terms, text, expected):
    assert format_triples(text, terms=frozenset(terms)) == expected


def test_term_is_one_constituent_of_a_compound():
    assert (
        format_relation("機械学習モデルを作る。", "compound_head", terms=frozenset(["機械学習"]))
        == "機械学習 モデル"
    )


@pytest.mark.parametrize(
    ("stop_word", "normalize", "expected"),
    [
        ("犬", False, "りんご を たべる"),
        ("食べる", False, "犬 が 来る"),
        ("りんご", True, "犬 が 来る"),
    ],
)
def test_stop_word_is_neither_noun_nor_collocate(stop_word, normalize, expected):
    options = {"stop_words": frozenset([stop_word]), "normalize": normalize}
    assert format_triples("犬が来る。りんごをたべる。", **options) == expected
