"""Invalid rows are reported with their line, or skipped on request."""

import random

import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from distsim.ncv.fields import parse_count
from distsim.ncv.validation import BadRowError, parse_lines
from support.count_files import get_read_error, save_file
from support.counts import HEADER, ROWS, format_rows, read_counts, sum_rows, to_tuples

CLEAN = format_rows()
BAD_LINES = {
    "犬\tを\t見る": "the count is missing or empty; expected 4 fields (noun, particle, verb, count)",
    "犬": "the particle is missing or empty; expected 4 fields (noun, particle, verb, count)",
    "\u3000\tへ\t行く\t1": "the noun is missing or empty; expected 4 fields (noun, particle, verb, count)",
    "犬\tを\t見る\t1\t備考": "expected 4 fields, found 5",
    "犬\tを\t見る\t1\t\t2": "expected 4 fields, found 6",
    "犬\tを\t見る\t-1": "the count must be a whole number, 0 or more, not '-1'",
    "犬\tを\t見る\t1.5": "the count must be a whole number, 0 or more, not '1.5'",
    "犬\tを\t見る\t1000000000001": "the count is above the limit of 1,000,000,000,000",
    "犬\x00\tを\t見る\t1": "the noun holds a control character",
    "犬\tを\x7f\t見る\t1": "the particle holds a control character",
    "犬\tを\t見\x9bる\t1": "the verb holds a control character",
    "verb\tparticle\tnoun\tcount": "this is a header, but its columns differ from those of the file",
}


@pytest.mark.parametrize(
    ("field", "count"),
    [
        ("1,234,567", 1234567),
        ("１，２３４", 1234),
        ("12.00", 12),
        ("12,0", 12),
        ("1 234", 1234),
        ("007", 7),
        ("1e+05", 10**5),
        ("1.234E+03", 1234),
        ("1.200000e+01", 12),
        ("1000000000000", 10**12),
    ],
)
def test_count_formats(field, count):
    assert parse_count(field) == count


@pytest.mark.parametrize(
    "field",
    ["1.5", "1,23", "1.234", "1.000", "1.25e1", "1.23E+11", "inf", "1_000", "0x10", "3回", "9" * 5000],
)
def test_ambiguous_or_invalid_count_is_refused(field):
    with pytest.raises(ValueError, match="the count"):
        parse_count(field)


@pytest.mark.parametrize("line", BAD_LINES)
def test_bad_line_is_reported_with_its_number_and_reason(line):
    assert get_read_error(save_file(f"{CLEAN}{line}\n{CLEAN}")) == (
        f"in.ncv, line 6: {BAD_LINES[line]}.\n  {line}\nFix line 6, or pass --skip-bad-lines."
    )


@settings(max_examples=settings().max_examples // 2)
@given(seed=st.integers(0, 2**32))
def test_line_numbers_across_chunks_and_batches(seed, small_chunks):
    rng = random.Random(seed)
    separator, end = rng.choice("\t, "), rng.choice(["\n", "\r\n", "\r"])
    rows = [("題",), HEADER, *rng.choices([*ROWS, (), HEADER], [9, 9, 9, 9, 9, 1, 1], k=120)]
    lines = [format_rows([row], separator, end).encode() for row in rows]
    index = rng.randint(2, len(lines))
    bad_lines = [
        format_rows([row], separator, end) for row in [("犬", "を"), (*ROWS[0][:3], -1), (*ROWS[0], "x")]
    ]
    lines.insert(index, rng.choice([*map(str.encode, bad_lines), bad_lines[1].encode("cp932")]))
    message = get_read_error(save_file(b"".join(lines)))
    assert message.startswith((f"in.ncv, line {index + 1}:", f"in.ncv, line {index + 1},"))


def test_skipped_lines_are_counted(small_chunks, caplog):
    save_file("".join(f"{CLEAN}{line}\n\n" for line in BAD_LINES))
    assert read_counts("in.ncv", skip_bad_lines=True) == sum_rows(ROWS * len(BAD_LINES))
    assert caplog.messages[0].startswith(
        f"Skipped {len(BAD_LINES)} bad lines in in.ncv; the first is line 6: "
    )


@pytest.mark.parametrize("skip_bad_lines", [False, True])
@pytest.mark.parametrize("content", ["猫 鳴く 3\n犬 吠える 2\n", "猫\t鳴く\tが\t3\n", "a\tb\tc\t1\n"])
def test_file_without_particles_is_refused(content, skip_bad_lines):
    assert "in.ncv is not an NCV file" in get_read_error(save_file(content), skip_bad_lines=skip_bad_lines)


@pytest.mark.parametrize("content", ["", "\ufeff", "\n \n", format_rows([HEADER])])
def test_empty_file_is_refused(content):
    assert "in.ncv has no counts: it is empty" in get_read_error(save_file(content))


def test_file_without_a_positive_count_is_refused():
    assert "every line is bad" in get_read_error(save_file("犬\tを\t見る\tx\n"), skip_bad_lines=True)
    assert "Every count is 0" in get_read_error(save_file("犬\tを\t見る\t0\n"))


def test_parse_lines_normalizes_rows_and_drops_headers_and_empty_lines():
    lines = ["\t".join(HEADER), " カ\u3099ラス\tが\t割れる\t1,234", "", "犬\tを\t飼う\t3\t\t"]
    batch = parse_lines(pa.array(lines, pa.binary()))
    assert batch.schema.names == list(HEADER)
    assert to_tuples(batch) == [("ガラス", "が", "割れる", 1234), ("犬", "を", "飼う", 3)]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        *((line.encode(), reason) for line, reason in BAD_LINES.items()),
        ("犬\tを\t見る\t1".encode("cp932"), "the line is not UTF-8 text"),
        ("犬\n猫\tを\t見る\t1".encode(), "the noun holds a control character"),
        (b"a" * 65_537 + "\tを\t見る\t1".encode(), "the noun is longer than the limit of 65,536 bytes"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_parse_lines_raises_at_the_first_bad_line(line, reason):
    with pytest.raises(BadRowError) as caught:
        parse_lines(pa.array(["犬\tを\t見る\t1".encode(), line, b"x"]))
    assert (caught.value.index, caught.value.reason) == (1, reason)
