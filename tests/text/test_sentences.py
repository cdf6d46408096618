"""Hard wrapping, headings, sentence boundaries and line numbers."""

import random
import textwrap

import pytest

from distsim.text.documents import Segment
from distsim.text.sentences import split_sentences
from distsim.text.tokenizer import MAX_CHUNK_LENGTH, Tokenizer, split_chunks
from support.text import format_triples

STORY_SENTENCES = [
    "朝早く、漁師が港から小さな船を出した。",
    "沖で網を引き上げると、見たことのない魚が入っていた。",
    "漁師が「これは珍しい。博物館に届けよう」と言い、仲間がNHKに電話をかけた。",
]
STORY = "".join(STORY_SENTENCES)


def split_text(text, **options):
    return [sentence.text for sentence in split_sentences(Segment(1, text), **options)]


def wrap_text(text, width):
    return "\n".join(text[start : start + width] for start in range(0, len(text), width))


@pytest.mark.parametrize("punctuation", ["、。", "，．", ",."])
@pytest.mark.parametrize("width", [5, 8, 13, 20, 31, 40])
def test_wrapping_loses_no_triple(width, punctuation):
    story = (STORY * 3).replace("NHK", "役場").translate(str.maketrans("、。", punctuation))
    assert format_triples("港の話\n" + wrap_text(story, width)) == format_triples(story) != ""


@pytest.mark.parametrize(
    "text",
    [
        "猫が魚を\n食べた。",
        "猫が\n魚を食べた。",
        "雨の日は、\n兄が走る。",
        "図書館で\n勉強した。",
        "猫が魚を食\nべた。",
    ],
)
def test_incomplete_clause_is_joined_unless_line_per_sentence(text):
    assert split_text(text) == [text.replace("\n", "")]
    assert split_text(text, line_per_sentence=True) == text.split("\n")


@pytest.mark.parametrize(
    "heading",
    [
        "旅の終わりに",
        "北の町へ",
        "被災地に支援を",
        "市長が新しい橋の計画を発表",
        "# 猫が魚を",
        "第二章　犬が",
        "猫が魚を\n",
    ],
)
@pytest.mark.parametrize("width", [25, 1000])
def test_heading_is_not_joined(heading, width):
    assert split_text(f"{heading}\n{textwrap.fill(STORY, width)}") == [heading.strip(), *STORY_SENTENCES]


@pytest.mark.parametrize(
    "lines", [["この設定では画面の挙動", "が変わります。"], ["この値は計算に用いら", "れます。"]]
)
def test_line_that_cannot_start_a_sentence_is_joined_whatever_the_margin(lines):
    code = "print(1)  # " + "x" * 70
    assert split_text("\n".join([STORY, code, "", *lines, "", code]))[-2] == "".join(lines)


def test_headlines_are_not_joined():
    lines = ["市長が辞意を表明", "新駅が来春に開業", "台風が九州へ接近中", "県が予算案を公表へ", "株価が急落"]
    assert split_text("\n".join(lines)) == lines


def test_chat_lines_are_not_joined_but_a_wrapped_paragraph_among_them_is():
    generator = random.Random(0)
    lines = ["そ" + "う" * generator.randrange(1, 40) + "ですね" for _ in range(60)] + ["こんにちは"] * 2
    assert split_text("\n".join([*lines, wrap_text(STORY, 20)])) == [*lines, *STORY_SENTENCES]


@pytest.mark.parametrize(
    "expected",
    [
        ["行く？", "行く！！", "来た。"],
        ["「雨だ。", "帰ろう。」と言った。", "「はい。」", "終わる"],
        ["兄（二十歳。学生）が来た。", "円周率は3.14だ．", "次。"],
        ["https://example.com/?a=1を見る。"],
    ],
)
def test_sentence_boundaries(expected):
    assert split_text("".join(expected)) == expected


@pytest.mark.parametrize(
    ("kind", "lines"), [("lines", [7, 7, 8, 10]), ("paragraph", [7, 7, 8, 10]), ("cell", [7] * 4)]
)
def test_sentence_has_the_line_on_which_it_starts(kind, lines):
    sentences = split_sentences(Segment(7, "晴れた。猫が魚を\n食べた。寝た。\n\n起きた。", kind))
    assert list(sentences) == list(
        zip(lines, ["晴れた。", "猫が魚を食べた。", "寝た。", "起きた。"], strict=True)
    )


def test_line_break_between_latin_words_becomes_a_space():
    assert list(split_sentences(Segment(1, "Ruby on\nRailsを使う。", "paragraph"))) == [
        (1, "Ruby on Railsを使う。")
    ]


@pytest.mark.parametrize("text", ["犬が走る。" * 1000, "あ" * 5000, "!" * 5000, "\ufdfa" * 5000, ""], ids=len)
def test_text_of_any_length_is_tokenized_whole(text):
    assert max(map(len, split_chunks(text))) <= MAX_CHUNK_LENGTH
    assert "".join(split_text(text)) == text
    assert "".join(morpheme.surface() for morpheme in Tokenizer()(text)) == text
