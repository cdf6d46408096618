"""Each rule, on sentences written for it."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from distsim.core.relations import PARTICLES, RELATIONS
from distsim.text.phrases import split_phrases
from distsim.text.rules import find_occurrences
from distsim.text.words import SENTENCE_END, Word
from support.text import format_relation, format_triples

PARTICLE_CASES = {
    "nearest verb": [
        ("猫が台所で魚を食べた。", "猫 が 食べる, 台所 で 食べる, 魚 を 食べる"),
        ("駅から学校へ歩き、友達と遊んだ。", "駅 から 歩く, 学校 へ 歩く, 友達 と 遊ぶ"),
        ("本などを棚にも並べる。", "本 を 並べる, 棚 に 並べる"),
        ("犬が。走る。", ""),
        ("雨が「止む。\n\n犬が走る」と言う。", "犬 が 走る"),
    ],
    "verb form": [
        ("英語を勉強しています。", "英語 を 勉強する"),
        ("車を運転できない。", "車 を 運転する"),
        ("手紙を書いてしまった。", "手紙 を 書く"),
        ("肉を食べ始めた。", "肉 を 食べる"),
        ("橋が壊された。", "橋 が 壊す"),
        ("寒さを感じた。", "寒さ を 感じる"),
        ("薬を製造・販売する。", "薬 を 販売する"),
    ],
    "noun form": [
        ("厚労省が自動車を調べた。", "厚労省 が 調べる, 自動車 を 調べる"),
        ("子供たちがお茶を飲む。", "子供たち が 飲む, お茶 を 飲む"),
        ("客が1,250.5円を払った。", "客 が 払う, 円 を 払う"),
        ("彼がそれを3から引く。", ""),
        ("ポロネズキアがｶﾞｽを出す。", "ポロネズキア が 出す, ガス を 出す"),
        ("Zqxw を NHK が使う。", "Zqxw を 使う, NHK が 使う"),
        ("書類を慎重に調べる。", "書類 を 調べる"),
    ],
    "no invented noun": [
        ("今会社で本を読む。", "会社 で 読む, 本 を 読む"),
        ("基本家で寝る。今家にいる。", "家 で 寝る, 家 に いる"),
        ("毎日本を読む。", "本 を 読む"),
        ("ちなみに犬が走る。無性に水を飲みたい。", "犬 が 走る, 水 を 飲む"),
        ("絶対に店で買う。", "店 で 買う"),
        ("紙を三つに折る。", "紙 を 折る"),
        ("3回目に行く。1人で行く。", ""),
        ("回転ずしに行く。", "回転ずし に 行く"),
        ("鬼滅を読む。", "鬼滅 を 読む"),
        ("結果を一般的という。", "結果 を いう"),
    ],
    "brackets": [
        ("母が「雨が降る」と言った。", "雨 が 降る, 母 が 言う"),
        ("母が「雨が降る。傘を持て。」と言った。", "雨 が 降る, 傘 を 持つ, 母 が 言う"),
        ('兄が「小説」を読み、"詩"を書く。', "兄 が 読む, 小説 を 読む, 詩 を 書く"),
        ("選手（大阪に住む）が走った。", "選手 が 走る, 大阪 に 住む"),
    ],
    "subject の": [
        ("母の作る料理を食べた。", "母 の 作る, 料理 を 食べる"),
        ("母の料理を食べた。", "料理 を 食べる"),
    ],
    "coordination": [
        ("犬と猫を飼う。", "猫 を 飼う"),
        ("妹と一緒に歌う。", "妹 と 歌う, 一緒 に 歌う"),
    ],
    "postposition": [
        ("教授が歴史について話す。", "教授 が 話す"),
        ("台風によって木が倒れた。", "木 が 倒れる"),
        ("町における問題を解く。", "問題 を 解く"),
        ("兄が医者として働く。", "兄 が 働く"),
        ("富士という山に登る。", "山 に 登る"),
        ("仲間とともに戦う。", ""),
        ("泥が服についている。", "泥 が つく, 服 に つく"),
    ],
    "range": [
        ("朝から晩まで畑を耕す。", "畑 を 耕す"),
        ("春から夏にかけて花が咲く。", "花 が 咲く"),
    ],
    "role": [
        ("若者を中心に人気が広がる。", "中心 に 広がる, 人気 が 広がる"),
        ("猫をはじめとする動物を飼う。", "はじめ と する, 動物 を 飼う"),
        ("机を中心に置く。", "机 を 置く, 中心 に 置く"),
    ],
    "comparison": [("予定より前に駅を出た。", "前 に 出る, 駅 を 出る")],
    "verbal noun": [
        ("新店を開業、客が集まった。", "客 が 集まる"),
        ("春に姫と結婚、子を育てた。", "子 を 育てる"),
    ],
    "auxiliary": [
        ("海で泳ぐことができる。", "海 で 泳ぐ"),
        ("学校では本を借りることができる。", "本 を 借りる, 学校 で 借りる"),
        ("泳ぐことを覚えた。", "こと を 覚える"),
    ],
    "adjective": [
        ("空が青いので散歩した。", ""),
        ("父が医者なので本を読む。", "本 を 読む"),
        ("店で赤い靴を買う。", "店 で 買う, 靴 を 買う"),
        ("値段が高すぎる。", ""),
        ("駅に近い家を買う。", "家 を 買う"),
    ],
    "adverb": [("船が大きく揺れた。", "船 が 揺れる")],
    "main clause": [
        ("警官が、逃げる男を捕まえた。", "警官 が 捕まえる, 男 を 捕まえる"),
        ("警察が、男が逃げたと発表した。", "男 が 逃げる, 警察 が 発表する"),
        ("村では山を越える道を造った。", "山 を 越える, 村 で 造る, 道 を 造る"),
        ("会社が、工場を建てることを決めた。", "会社 が 建てる, 工場 を 建てる, こと を 決める"),
    ],
}


RELATION_CASES = {
    "topic": [
        ("映画は見ました。", "映画 見る"),
        ("スマホ使ってます。", "スマホ 使う"),
        ("雨も降った。紅茶とか飲みますか？", "雨 降る, 紅茶 飲む"),
        ("猫は逃げる鼠を追う。", "猫 追う"),
        ("映画よく見ます。", "映画 見る"),
        ("昨日見ました。3回見た。見たことある。実は見た。", ""),
        ("趣味は読書ですが、走ります。", ""),
        ("電気代高くなりました。", ""),
    ],
    "no_head": [
        ("犬の散歩に行く。", "犬 散歩"),
        ("東京への旅です。", "東京 旅"),
        ("日本の伝統的な料理。", "日本 料理"),
        ("髪の長い人。母の作る料理。", ""),
        ("犬のために。彼の本。3匹の猫。", "犬 ため, 匹 猫"),
        ("犬の。散歩。", ""),
    ],
    "no_modifier": [("犬の散歩に行く。", "散歩 犬")],
    "coordinate": [
        ("犬と猫を飼う。", "犬 猫, 猫 犬"),
        ("犬や猫がいる。", "犬 猫, 猫 犬"),
        ("犬も猫も好き。", "犬 猫, 猫 犬"),
        ("電車およびバスを使う。", "電車 バス, バス 電車"),
        ("野菜・果物を買う。", "野菜 果物, 果物 野菜"),
        ("野球、水泳、卓球をする。", "野球 水泳, 水泳 野球, 水泳 卓球, 卓球 水泳"),
        ("妹と一緒に歌う。友達と遊ぶ。昨日、犬が来た。", ""),
    ],
    "adjective_modifier": [
        ("白い犬。静かな部屋。", "犬 白い, 部屋 静か"),
        ("大きな家。高かった店。高くない服。", "家 大きい, 店 高い, 服 高い"),
        ("美しき花。すごーい景色。", "花 美しい, 景色 凄い"),
        ("お好きな料理。かっこいい車。", "料理 好き, 車 かっこいい"),
        ("白く塗る。白い、犬。縁のない人。楽しいこと。", ""),
    ],
    "adjective_predicate": [
        ("頭が痛い。部屋は静かだ。", "頭 痛い, 部屋 静か"),
        ("映画大好きです。髪の長い人。", "映画 大好き, 髪 長い"),
        ("値段が高くなった。荷物が重すぎる。", "値段 高い, 荷物 重い"),
        ("時間がもったいない。", "時間 もったいない"),
        ("象は鼻が長い。", "鼻 長い"),
        ("駅に近い。父が医者だ。申し訳ない。", ""),
    ],
    "verb_modifier": [
        ("走る犬。勉強している学生。", "犬 走る, 学生 勉強する"),
        ("富士という山。台風による被害。走ること。寝る前に。走る。犬。", ""),
    ],
    "compound_head": [
        ("天気予報を見る。", "天気 予報"),
        ("携帯電話会社です。", "携帯 電話, 電話 会社"),
        ("最近映画を見た。5匹子犬がいる。東京 大阪", ""),
    ],
    "compound_modifier": [("天気予報を見る。", "予報 天気")],
}


@pytest.mark.parametrize(
    ("text", "expected"),
    [pytest.param(*case, id=rule) for rule, cases in PARTICLE_CASES.items() for case in cases],
)
def test_case_particle_rule(text, expected):
    assert format_triples(text) == expected


@pytest.mark.parametrize(
    ("relation", "text", "expected"),
    [
        pytest.param(relation, *case, id=relation)
        for relation, cases in RELATION_CASES.items()
        for case in cases
    ],
)
def test_relation_rule(relation, text, expected):
    assert format_relation(text, relation) == expected


def test_added_relations_do_not_change_the_case_particle_rows():
    text = "\n\n".join(
        case[0] for cases in [*PARTICLE_CASES.values(), *RELATION_CASES.values()] for case in cases
    )
    rows = format_triples(text, relations=RELATIONS).split(", ")
    assert ", ".join(row for row in rows if row.split()[1] in PARTICLES) == format_triples(text)


def test_spellings_stay_distinct_unless_normalized():
    text = "りんごを勉強する。林檎をする。附属品を行なう。"
    assert format_triples(text) == "りんご を 勉強する, 林檎 を する, 附属品 を 行なう"
    assert format_triples(text, normalize=True) == "林檎 を 勉強する, 林檎 を する, 付属品 を 行う"


TAGS = (
    "名字幹準語カ変時質数代尾的状頭動過補為能有形良無易様助だナデニてんねはもやか迄等接をにがでとのへ自比副此大及他"
    "・「」、。 終"
)


@settings(max_examples=400)
@given(st.text(TAGS))
def test_any_tag_sequence_is_parsed_within_its_sentences(tags):
    assert sum(phrase.length for phrase in split_phrases(tags)) == len(tags)
    words = [SENTENCE_END if tag == "終" else Word(tag, tag, "犬", is_final=True) for tag in tags]
    sentences = tags.split("終")
    for index, noun, _, collocate, _, compound in find_occurrences(words, particles_only=False):
        assert noun and collocate
        assert all(word in sentences[index] for word in (noun, collocate.removesuffix("する"), compound))
