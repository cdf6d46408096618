"""The rows that `analyze_blocks` gives to `extract` and `build`."""

import subprocess
import sys
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from distsim.core.errors import DistsimError
from distsim.core.relations import RELATIONS
from distsim.text.documents import Block, Segment
from distsim.text.pipeline import ExtractionOptions, analyze_blocks
from support.text import analyze_text, format_triples, parse_tsv

BUILD_OPTIONS = {"relations": RELATIONS, "include_sentences": True, "include_lexicon": True}


def test_rows_of_a_block():
    analysis = analyze_text("No Japanese.\n\n晴れ\tた。\n携帯電話がうかぶ。", first_line=5, **BUILD_OPTIONS)
    assert parse_tsv(analysis.sentences) == [
        ["0", "0", "7", "晴れ た。"],
        ["0", "1", "8", "携帯電話がうかぶ。"],
    ]
    assert parse_tsv(analysis.occurrences) == [
        ["0", "1", "携帯", "compound_head", "電話", "電話", ""],
        ["0", "1", "電話", "compound_modifier", "携帯", "携帯", "携帯電話"],
        ["0", "1", "電話", "が", "うかぶ", "浮かぶ", "携帯電話"],
    ]
    assert parse_tsv(analysis.lexicon) == [
        ["うかぶ", "ウカブ", "浮かぶ"],
        ["携帯", "ケイタイ", "携帯"],
        ["携帯電話", "ケイタイデンワ", "携帯電話"],
        ["浮かぶ", "ウカブ", "浮かぶ"],
        ["電話", "デンワ", "電話"],
    ]


def test_lexicon_of_a_deverbal_noun_a_verbal_noun_and_a_name():
    assert parse_tsv(analyze_text("帰りにVue.jsを勉強した。", **BUILD_OPTIONS).lexicon) == [
        ["Vue.js", "Vue.js", "Vue.js"],
        ["勉強する", "ベンキョウスル", "勉強する"],
        ["帰り", "カエリ", "帰り"],
    ]


def test_a_ligature_does_not_change_the_words_that_it_expands_to():
    assert format_triples("㍿。㍻。会社が平成に変わる。") == "会社 が 変わる, 平成 に 変わる"


def test_no_relation_spans_two_segments():
    block = Block("in.csv", [Segment(1, "犬の"), Segment(2, "散歩を"), Segment(3, "する")])
    (analysis,) = analyze_blocks([block], ExtractionOptions(RELATIONS), 1)
    assert analysis.occurrences == b""


def test_processes_give_the_serial_result_in_order():
    blocks = [Block("in.txt", [Segment(1, f"{noun}が走る。" + "\n" * 50_000)]) for noun in "犬猫馬牛鹿熊"]
    options = ExtractionOptions(include_sentences=True)
    analyses = list(analyze_blocks(blocks, options, 2))
    assert analyses == list(analyze_blocks(blocks, options, 1))
    assert [parse_tsv(analysis.occurrences)[0][:3] for analysis in analyses] == [
        [str(index), "0", noun] for index, noun in enumerate("犬猫馬牛鹿熊")
    ]


def test_workers_do_not_run_the_calling_script_again(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "from functools import partial\n"
        "from distsim.text.pool import map_in_processes\n"
        "print(*map_in_processes(partial(partial, abs), range(-5, 0), 2))\n"
    )
    process = subprocess.run([sys.executable, script], capture_output=True, text=True)
    assert (process.stdout, process.stderr) == ("5 4 3 2 1\n", "")


def test_cleaner_is_rejected_with_conllu():
    with pytest.raises(DistsimError, match="--brackets rewrites plain text"):
        ExtractionOptions(conllu=True, create_cleaner=lambda: str)


FRAGMENTS = [
    *[
        "天気",
        "予報",
        "走る",
        "白い",
        "静かな",
        "した",
        "メン",
        "Node",
        ".js",
        "C++",
        "www",
        "http://",
        "^_^",
    ],
    *'犬がをのとはラへり一力ー～-―゛ﾞｶ𠮷𩸽⽝ѫяa@3.，。、!?「」()（）笑🍰㍿㊙ﷺ¨½・#"\\',
    *" \t\n\r\0\x85\u2028\u3000\u0301\u200d\ufe0f\ud800",
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=25).map("".join), st.booleans())
def test_any_text_gives_well_formed_rows(text, normalize):
    analysis = analyze_text(text, normalize=normalize, terms=frozenset(["天気ラ", "の犬"]), **BUILD_OPTIONS)
    sentences = parse_tsv(analysis.sentences)
    assert all(1 <= int(line) <= text.count("\n") + 1 for _, _, line, _ in sentences)
    lexicon = {word for word, _, _ in parse_tsv(analysis.lexicon)}
    for _, sentence_index, noun, relation, collocate, form, _ in parse_tsv(analysis.occurrences):
        assert int(sentence_index) < len(sentences)
        assert relation in RELATIONS
        assert {noun, collocate, form} <= lexicon
        for word in (noun, collocate, form):
            assert word and word.isprintable() and word == unicodedata.normalize("NFC", word.strip())
