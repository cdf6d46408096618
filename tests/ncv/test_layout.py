"""A file gives the same counts in every layout, and an ambiguous layout is refused with its cause."""

import csv
import random
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.count_files import SPECIAL_NOUNS, format_quoted_rows, get_read_error, save_file
from support.counts import HEADER, ROWS, format_rows, read_counts, sum_rows
from support.generators import generate_rows

CLEAN = format_rows()
JAPANESE_HEADER = ("名詞", "格助詞", "動詞", "頻度")
TRIPLES = [row[:3] for row in ROWS]
NUMBERED_ROWS = [(number, *row) for number, row in enumerate(ROWS, 1)]
R_ROWS = [(str(number), *row) for number, row in enumerate(ROWS, 1)]


def format_uniq_output(separator, width=7):
    return "".join(f"{count:{width}} {separator.join(triple)}\n" for *triple, count in ROWS)


LAYOUTS = {
    "tabs": CLEAN,
    "spaces": format_rows(separator=" "),
    "runs of blanks": "  " + format_rows(separator="  \t ", end=" \n "),
    "full-width spaces": format_rows(separator="\u3000"),
    "commas": format_rows(separator=","),
    "semicolons": format_rows(separator=";"),
    "vertical bars": format_rows(separator="|"),
    "quoted commas": format_quoted_rows([HEADER, *ROWS], ","),
    "quoted semicolons": format_quoted_rows(ROWS, ";"),
    "quoted tabs": format_quoted_rows(ROWS, "\t"),
    "padded quotes": format_quoted_rows(ROWS, ",").replace('","', '" ,\u3000"'),
    "padding": format_rows(separator=" \t\u3000", end="\u00a0\n"),
    "empty leading columns": format_rows([("", "", *row) for row in ROWS], ","),
    "empty trailing columns": format_rows([HEADER, *ROWS], ",", ",,\n"),
    "ragged trailing columns": CLEAN.replace("3\n", "3\t\t\n"),
    "line typed with spaces": format_rows(ROWS[:2]) + format_rows(ROWS[2:3], " ") + format_rows(ROWS[3:]),
    "English header": "Noun\tPARTICLE\tverb\tFrequency\n" + CLEAN,
    "Japanese header": format_rows([JAPANESE_HEADER, *ROWS], "\u3000"),
    "commented header": "# noun particle verb count\n" + format_rows(separator=" "),
    "abbreviated header": format_rows([("v", "p", "n", "k"), *((v, p, n, c) for n, p, v, c in ROWS)], ","),
    "unknown header": format_rows([("体言", "rel", "用言", "数"), *ROWS]),
    "partly unknown header": format_rows([("noun", "rel", "head", "n"), *ROWS], ","),
    "dplyr count": format_rows([(*HEADER[:3], "n"), *ROWS], ","),
    "pandas size": format_rows([(*HEADER[:3], 0), *ROWS], ","),
    "pandas default names": format_rows([range(4), *ROWS], ","),
    "pandas index": format_rows([("", *range(4)), *NUMBERED_ROWS], ","),
    "R write.table": format_quoted_rows([HEADER, *R_ROWS], " ", csv.QUOTE_NONNUMERIC),
    "R default names": format_quoted_rows([("V1", "V2", "V3", "V4"), *R_ROWS], " ", csv.QUOTE_NONNUMERIC),
    "R without names": format_quoted_rows(R_ROWS, " ", csv.QUOTE_NONNUMERIC),
    "R with tabs": format_quoted_rows([HEADER, *R_ROWS], "\t", csv.QUOTE_NONNUMERIC),
    "R without quotes": format_rows([HEADER, *R_ROWS], " "),
    "uniq with tabs": format_uniq_output("\t"),
    "uniq with spaces": format_uniq_output(" "),
    "uniq with commas": format_uniq_output(","),
    "uniq on macOS": format_uniq_output("\t", 4),
    "uniq without padding": format_uniq_output("\t", 1),
    "uniq with a header and an empty line": "      2 \n" + format_uniq_output("\t") + "      1 n\tp\tv\n",
    "uniq with a title": "共起表 2024\n \n" + format_uniq_output("\t"),
    "uniq saved by a spreadsheet": format_quoted_rows([(f"{c:7} {n}", p, v) for n, p, v, c in ROWS], ","),
    "count first": format_rows([(count, *triple) for *triple, count in ROWS]),
    "reversed columns": format_rows([row[::-1] for row in [JAPANESE_HEADER, *ROWS]], ","),
    "other named columns": format_rows(
        [("", *HEADER, "備考"), *((*row, "済") for row in NUMBERED_ROWS)], ","
    ),
    "title": "共起表 2024年版\n\n" + format_rows([HEADER, *ROWS]),
    "title with particles": "青空文庫 の 名詞 と 動詞,,,\n,,,\n" + format_rows([JAPANESE_HEADER, *ROWS], ","),
    "title like a header": "Noun particle verb table\n" + format_rows([HEADER, *ROWS], ";"),
    "title without a header": "共起表 第2版\n作成日\t2024-04-01\n\n" + CLEAN,
    "title above spaces": "共起表 青空文庫 2024\n" + format_rows(separator=" "),
    "comment without a header": "# Counted from 3 novels\n" + format_rows(separator=","),
    "empty rows": "\n\n" + format_rows(end="\n\t\t\t\n \n\n"),
    "BOM": "\ufeff" + format_rows([HEADER, *ROWS]),
    "CRLF": format_rows(end="\r\n"),
    "CR": format_rows(end="\r"),
    "mixed line ends": CLEAN.replace("\n", "\r\n", 2).replace("12\n", "12\r"),
    "no final line end": CLEAN[:-1],
    "NFD": unicodedata.normalize("NFD", CLEAN),
    "concatenated": "".join(
        "\ufeff" + format_quoted_rows([HEADER, *part], ",") for part in (ROWS[:2], ROWS[2:])
    ),
    "concatenated unknown headers": "".join(
        format_rows([range(4), *part], ",") for part in (ROWS[:2], ROWS[2:])
    ),
    "header after data": format_rows([ROWS[2], HEADER, *ROWS[:2], *ROWS[3:]]),
    "formatted counts": CLEAN.replace("1234", "1,234").replace("\t12\n", "\t１２\n").replace("3\n", "3.0\n"),
    "quoted count": format_rows(separator=",").replace("1234", '"1,234"'),
    "quoted count between tabs": CLEAN.replace("1234", '"1,234"'),
    "zero counts": CLEAN + "狐\tを\t見る\t0\n犬\tを\t飼う\t0\n",
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_layout_gives_the_counts_of_the_clean_file(name):
    assert read_counts(save_file(LAYOUTS[name])) == sum_rows(ROWS)


@pytest.mark.parametrize(
    "rows",
    [
        TRIPLES,
        [JAPANESE_HEADER[:3], *TRIPLES],
        [("n", "p", "v"), *TRIPLES],
        [("x", "y", "z"), *TRIPLES],
        [range(3), *TRIPLES],
        [("", *HEADER[:3]), *(row[:4] for row in NUMBERED_ROWS)],
        [("", *range(3)), *(row[:4] for row in NUMBERED_ROWS)],
        [("V1", "V2", "V3"), *(row[:4] for row in NUMBERED_ROWS)],
    ],
)
def test_line_without_a_count_counts_once(rows):
    assert read_counts(save_file(format_rows(rows, ","))) == sum_rows((*triple, 1) for triple in TRIPLES)


def test_uniq_prefix_multiplies_a_count():
    content = "      2 犬\tを\t飼う\t5\n      1 3 月\tに\t行く\t4\n"
    assert read_counts(save_file(content)) == [("3 月", "に", "行く", 4), ("犬", "を", "飼う", 10)]


@pytest.mark.parametrize(
    "rows",
    [
        [("3 月", "に", "行く", 4), ("4 月", "に", "来る", 2)],
        [("あいさつ", "を", "する", 4), ("ふつう", "に", "歩く", 2)],
        [("犬", "subject", "走る", 4), ("犬", "が", "走る", 2)],
        [("dog", "subject", "run", 4), ("犬", "が", "走る", 2)],
        [("犬", "no_head", "散歩", 4), ("あいさつ", "compound_head", "運動", 2)],
        [("の", "を", "見る", 4)],
    ],
)
def test_first_rows_are_not_mistaken_for_a_layout(rows):
    assert read_counts(save_file(format_rows(rows))) == sum_rows(rows)


@pytest.mark.parametrize(("line", "kind"), [("共起表", "title"), ("a\tb\tc\td", "unrecognized header")])
def test_skipped_first_line_is_reported(line, kind, caplog):
    read_counts(save_file(f"{line}\n{CLEAN}"))
    assert caplog.messages == [f"Skipped the {kind} of in.ncv: {line}"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            format_rows((v, p, n, c) for n, p, v, c in ROWS),
            "in.ncv, line 1: the first column holds verbs, such as 飼う",
        ),
        (
            "題\n" + format_rows((v, p, n) for n, p, v, _ in ROWS),
            "in.ncv, line 2: the first column holds verbs",
        ),
        (format_rows((n, v, p, c) for n, p, v, c in ROWS), "line 1 has its particle in column 3"),
        (format_rows((p, n, v, c) for n, p, v, c in ROWS), "line 1 has its particle in column 1"),
        (format_rows(row[:4] for row in NUMBERED_ROWS), "line 1: column 1 may hold counts or row numbers"),
        (format_rows([("verb", "rel", "x", "y"), *ROWS]), "line 1: the column 'verb' is not where"),
        (format_rows([(*HEADER[:3], "year"), *ROWS]), "line 1: unknown column 'year'"),
        (format_rows([(*HEADER, "頻度"), *ROWS]), "line 1: the header names the count twice"),
    ],
)
def test_ambiguous_layout_is_refused(content, message):
    assert message in get_read_error(save_file(content), skip_bad_lines=True)


@pytest.mark.parametrize(
    ("content", "line_number"),
    [
        ("犬\tを\t見る\tx\n" + CLEAN, 1),
        ("犬\t見る\n" + CLEAN, 1),
        ("犬\t\t見る\t3\n" + CLEAN, 1),
        ("犬,を,見る,3\n" + CLEAN, 1),
        ("題\n" * 11 + CLEAN, 1),
        ("犬\tを\n" + format_rows([HEADER, *ROWS]), 1),
        ("犬\tを\t見る\t1\t備考\n" + format_rows([HEADER, *ROWS]), 1),
        ("題\n" + format_rows([HEADER, ("犬", "見る"), *ROWS]), 3),
        (format_rows(TRIPLES * 50) + CLEAN, 251),
        ('犬,を,見る,1\n"猫,を,見る,1\n狐",を,見る,1\n', 2),
        ("犬,を,見る,1\n犬,を,見る,1,234\n", 2),
        ("noun,particle,verb,count,note\n犬,を,見る,1,a\n犬,を,見る,1,a,b\n", 3),
        ("犬\tを\t見る\n犬\tを\t5\n", 2),
        (format_uniq_output("\t") + "犬\tを\t見る\n", 6),
    ],
    ids=range(14),
)
def test_bad_line_is_not_mistaken_for_a_title_or_a_layout(content, line_number):
    assert get_read_error(save_file(content)).startswith(f"in.ncv, line {line_number}: ")


@pytest.mark.parametrize(
    "content",
    [
        "吾輩は猫である。\n名前はまだ無い。\n",
        "猫 が 魚 を 食べる 。\n",
        "今日は, いい天気, ですね\n",
        "あ" * 30_000,
    ],
    ids=range(4),
)
@pytest.mark.parametrize("skip_bad_lines", [False, True])
def test_plain_text_is_referred_to_build_and_extract(content, skip_bad_lines):
    message = get_read_error(save_file(content), skip_bad_lines=skip_bad_lines)
    assert "distsim build" in message
    assert "distsim extract" in message


def generate_irregular_file(rows, rng):
    """Return `rows` with every accepted irregularity at once, as bytes, and their encoding."""
    separator = rng.choice(["\t", ",", ";", " ", "\u3000"])
    header = rng.choice([None, JAPANESE_HEADER, HEADER, [name.upper() for name in HEADER]])
    order = rng.sample(range(4), 4) if header else range(4)
    irregularity = rng.choice([0.01, 0.3])
    to_full_width = str.maketrans("0123456789", "０１２３４５６７８９")

    def choose_variant(*variants):
        return rng.choice(variants) if rng.random() < irregularity else variants[0]

    def format_field(value):
        if isinstance(value, int):
            value = choose_variant(
                str(value), f"{value:,}", f"{value}.0", str(value).translate(to_full_width)
            )
        value = unicodedata.normalize(choose_variant("NFC", "NFD"), value)
        if separator in ",;" and (separator in value or '"' in value or choose_variant(False, True)):
            value = '"' + value.replace('"', '""') + '"'
        return choose_variant("", " ", "\u3000") + value + choose_variant("", "  ", "\u3000")

    if separator in " \u3000":
        rows[:] = [row for row in rows if " " not in row[0]]
    lines = [choose_variant("", "共起表")]
    for row in [header] * bool(header) + rows:
        lines.append(
            separator.join(format_field(row[i]) for i in order) + separator * choose_variant(0, 1, 3)
        )
        lines += choose_variant([], [""], [separator * 3])
    content = "".join(line + choose_variant("\n", "\r\n", "\r") for line in lines)
    encoding = rng.choice(["utf-8", "utf-8-sig", "utf-16"])
    return rng.choice([content, content.rstrip("\r\n")]).encode(encoding), encoding


@settings(max_examples=settings().max_examples // 3)
@given(seed=st.integers(0, 2**32))
def test_combined_irregularities_give_the_counts_of_the_clean_file(seed, small_chunks):
    rows = [ROWS[0], *generate_rows(seed, noun_count=20, particle_count=10, max_count=5000)]
    rows += [(noun, "が", "泳ぐ", 1) for noun in SPECIAL_NOUNS]
    content, encoding = generate_irregular_file(rows, random.Random(seed))
    assert read_counts(save_file(content), encoding=encoding) == sum_rows(rows)


@pytest.mark.parametrize("preceding_row_count", [0, 1, 300])
def test_special_nouns_are_unchanged(preceding_row_count, small_chunks):
    rows = ROWS[:1] * preceding_row_count + [(noun, "へ", "行く", 2) for noun in SPECIAL_NOUNS]
    assert read_counts(save_file(format_rows(rows))) == sum_rows(rows)
