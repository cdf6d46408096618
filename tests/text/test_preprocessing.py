"""Characters and words as people type them, and as PDFs and other tools write them."""

import unicodedata

import pytest

from support.text import format_triples


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        # Radicals, from PDFs
        ("⾞", "車"),
        ("⻘空", "青空"),
        ("江⼾", "江戸"),
        # Kanji outside the BMP
        ("𠮷野", "𠮷野"),
        ("𩸽", "𩸽"),
        # Dashes and tildes
        ("コンピュ－タ－", "コンピューター"),
        ("ス―パ―マ―ケット", "スーパーマーケット"),
        ("コ～ヒ〜", "コーヒー"),
        ("ユ-ザ-", "ユーザー"),
        ("パリ～ロンドン", "ロンドン"),
        ("トマト―", "トマト"),
        # Lookalikes
        ("キャべツ", "キャベツ"),
        ("ぺン", "ペン"),
        ("へルメット", "ヘルメット"),
        ("アメりカ", "アメリカ"),
        ("べ－コン", "ベーコン"),
        ("コ一ヒ一", "コーヒー"),
        ("力メラ", "カメラ"),
        ("口コミ", "口コミ"),
        ("入力キー", "キー"),
        ("二ページ", "ページ"),
        ("コンピュータ一台", "台"),
        # Voicing marks and widths
        ("カ゛ラス", "ガラス"),
        ("ハ゜ン", "パン"),
        ("カ \u3099ラス", "ガラス"),
        ("カﾞラス", "ガラス"),
        ("ｶﾞﾗｽ", "ガラス"),
        (unicodedata.normalize("NFD", "ガラス"), "ガラス"),
        ("ガ\u200bラ\xadス", "ガラス"),
        ("Ｖｕｅ．ｊｓ", "Vue.js"),
    ],
)
def test_spelling_of_a_noun(written, expected):
    assert format_triples(f"{written}を見る。") == f"{expected} を 見る"


@pytest.mark.parametrize(
    "name",
    [
        *[
            "Vue.js",
            "C#",
            "ASP.NET",
            ".NET",
            "Wi-Fi",
            "AT&T",
            "TCP/IP",
            "H.264",
            "GPT-4o",
            "3D",
            "R",
            "Tシャツ",
        ],
        *[
            "Windows 11",
            "Python 3.12",
            "iPhone 15 Pro",
            "Ruby on Rails",
            "McDonald's",
            "Café",
            "Yahoo!",
            "WWW",
        ],
    ],
)
def test_latin_name_stays_whole(name):
    assert format_triples(f"兄が{name}で調べる。") == f"兄 が 調べる, {name} で 調べる"


@pytest.mark.parametrize(
    "address",
    [
        "https://example.com/a?b=1&c=犬",
        "https://example.com/wiki/東京",
        "www.example.jp",
        "example.com/a",
        "ｈｔｔｐ：／／ｅｘａｍｐｌｅ．ｃｏｍ",
        "a.b+c@mail.example.co.jp",
        "@name",
    ],
)
def test_address_gives_no_noun(address):
    assert format_triples(f"兄が{address}に写真を送る。") == "兄 が 送る, 写真 を 送る"


@pytest.mark.parametrize(
    "emoticon", ["🍜", "🍜🍜\ufe0f", "👨\u200d👩\u200d👧", "🇯🇵", "👍🏻", "™", "(笑)", "(^_^)"]
)
def test_emoticon_before_a_particle_is_skipped(emoticon):
    assert format_triples(f"うどん{emoticon}が届く。") == "うどん が 届く"


@pytest.mark.parametrize(
    "emoticon",
    [
        "😊",
        "♪",
        "www",
        "ｗｗ",
        "w",
        "笑",
        "（笑）",
        "(^_^)",
        "(*´ω｀*)",
        "＼(^o^)／",
        "m(_ _)m",
        "(T_T)",
        "(ﾟДﾟ)",
        ":)",
    ],
)
def test_emoticon_elsewhere_ends_a_sentence(emoticon):
    assert format_triples(f"明日は海へ{emoticon}肉を焼く。") == "肉 を 焼く"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("子を𠮟った。", "子 を 𠮟る"),
        ("学校ヘ行く。", "学校 へ 行く"),
        ("アメリカへメールを送る。", "アメリカ へ 送る, メール を 送る"),
        ("犬が笑う。微笑を浮かべる。", "犬 が 笑う, 微笑 を 浮かべる"),
        ("10kmを走る。PC3台を買う。", "km を 走る, 台 を 買う"),
        ("利用 者 が 設定 を 変更 し た 。", "利用者 が 変更する, 設定 を 変更する"),
        ("Ruby on Rails を 勉強 する 。", "Ruby on Rails を 勉強する"),
        ("先　生　が　手　紙　を　書　く", "先生 が 書く, 手紙 を 書く"),
        ("N H K が 番 組 を 作 る 。", "NHK が 作る, 番組 を 作る"),
        ("いぬが にわを はしる。", "いぬ が はしる, にわ を はしる"),
        ("コーヒー ケーキを買う。", "ケーキ を 買う"),
        ("犬が．手法を提案し，結果を示す.", "手法 を 提案する, 結果 を 示す"),
    ],
)
def test_sentence(text, expected):
    assert format_triples(text) == expected
