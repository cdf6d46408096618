"""Relations from a parser's arcs."""

import pytest

from distsim.core.errors import DistsimError
from distsim.core.relations import RELATIONS
from support.text import analyze_text, format_triples, parse_tsv


def format_conllu(tokens):
    """`tokens` is "form lemma UPOS[:XPOS] head arc, ..."."""
    lines = ["# sent_id = 1"]
    for token_id, token in enumerate(tokens.split(", "), 1):
        form, lemma, pos, head, arc = token.split()
        upos, _, xpos = pos.partition(":")
        lines.append("\t".join([str(token_id), form, lemma, upos, xpos or "_", "_", head, arc, "_", "_"]))
    return "\n".join(lines) + "\n\n"


def format_arcs(tokens, **options):
    return format_triples(format_conllu(tokens), conllu=True, **options)


DISTANT_SUBJECT = (
    "厚労 厚労 NOUN 2 compound, 省 省 NOUN 7 nsubj, が が ADP 2 case, 残る 残る VERB 5 acl, "
    "りんご 林檎 NOUN 7 obj, を を ADP 5 case, 調査 調査 VERB 0 root, する 為る AUX 7 aux"
)
COMPOUND = "天気 天気 NOUN 2 compound, 予報 予報 NOUN 4 obj, を を ADP 2 case, 見る 見る VERB 0 root"


def test_arcs_replace_the_rules():
    assert format_arcs(DISTANT_SUBJECT) == "厚労省 が 調査する, りんご を 調査する"
    assert format_arcs(DISTANT_SUBJECT, normalize=True).endswith(", 林檎 を 調査する")


@pytest.mark.parametrize(
    ("form", "lemma", "expected"),
    [
        ("し", "為る", "する"),
        ("なっ", "成る", "なる"),
        ("あり", "有る", "ある"),
        ("でき", "出来る", "できる"),
        ("さし", "差す-他動詞", "さす"),
        ("感じ", "感ずる", "感じる"),
        ("勉強し", "勉強為る", "勉強する"),
        ("行っ", "行く", "行く"),
        ("行っ", "行う", "行う"),
    ],
)
def test_verb_has_the_spelling_of_plain_text(form, lemma, expected):
    assert (
        format_arcs(f"犬 犬 NOUN 3 nsubj, が が ADP 1 case, {form} {lemma} VERB 0 root")
        == f"犬 が {expected}"
    )


@pytest.mark.parametrize(
    ("tokens", "expected"),
    [
        ("映画 映画 NOUN 3 nsubj, は は ADP 1 case, 見る 見る VERB 0 root", "映画 topic 見る"),
        ("映画 映画 NOUN 2 obj, 見る 見る VERB 0 root", "映画 topic 見る"),
        ("昨日 昨日 NOUN 2 obl, 見る 見る VERB 0 root", ""),
        (
            "犬 犬 NOUN 3 nmod, の の ADP 1 case, 散歩 散歩 NOUN 0 root",
            "犬 no_head 散歩, 散歩 no_modifier 犬",
        ),
        ("走る 走る VERB 2 acl, ため 為 NOUN 0 root", ""),
        ("犬 犬 NOUN 3 nmod, や や ADP 1 case, 猫 猫 NOUN 0 root", "犬 coordinate 猫, 猫 coordinate 犬"),
        ("きれい 奇麗 ADJ:形状詞 3 acl, な だ AUX 1 aux, 花 花 NOUN 0 root", "花 adjective_modifier きれい"),
        ("頭 頭 NOUN 3 nsubj, が が ADP 1 case, いたかっ 痛い ADJ 0 root", "頭 adjective_predicate いたい"),
        ("走る 走る VERB 2 acl, 犬 犬 NOUN 0 root", "犬 verb_modifier 走る"),
        (COMPOUND, "天気 compound_head 予報, 予報 compound_modifier 天気, 予報 を 見る"),
        ("猫 猫 NOUN 4 obl, に に ADP 1 case, ついて つく VERB 2 fixed, 話す 話す VERB 0 root", ""),
        ("彼 彼 PRON 3 nsubj, が が ADP 1 case, 話す 話す VERB 0 root", ""),
        ("猫 猫 NOUN 4 obl, だ だ AUX 1 cop, と と ADP 1 case, 思う 思う VERB 0 root", ""),
        ("三 三 NUM 2 nummod, つ つ NOUN:接尾辞 4 obj, を を ADP 2 case, 買う 買う VERB 0 root", ""),
    ],
)
def test_relation(tokens, expected):
    assert format_arcs(tokens, relations=RELATIONS) == expected


def test_term_stays_whole():
    assert format_arcs(COMPOUND, relations=RELATIONS, terms=frozenset(["天気予報"])) == "天気予報 を 見る"


def test_sentences_and_compounds():
    text = format_conllu(COMPOUND) * 2
    analysis = analyze_text(text, conllu=True, relations=RELATIONS, include_sentences=True)
    assert parse_tsv(analysis.sentences) == [
        ["0", "0", "2", "天気予報を見る"],
        ["0", "1", "8", "天気予報を見る"],
    ]
    assert [row[6] for row in parse_tsv(analysis.occurrences)] == ["", "天気予報", "天気予報"] * 2


def test_multiword_tokens_and_empty_nodes_are_skipped():
    extra_lines = "1-2" + "\t_" * 9 + "\n" + "1.1" + "\t_" * 9 + "\n"
    assert format_triples(extra_lines + format_conllu(COMPOUND), conllu=True) == "予報 を 見る"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n犬が走る。", "expected 10 tab-separated columns"),
        (format_conllu("犬 犬 NOUN _ _"), "HEAD"),
        (format_conllu("走っ _ VERB 0 root"), "LEMMA"),
    ],
)
def test_error_names_the_line(text, message):
    with pytest.raises(DistsimError, match=f"in.txt, line 101: .*{message}"):
        analyze_text(text, first_line=100, conllu=True)
