"""The sums, on every path through the sorter, and the limits on size."""

import gzip
import random
import subprocess
import sys

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from distsim.io.streams import MAX_LINE_LENGTH
from distsim.ncv import loader, sources
from support.count_files import SPECIAL_NOUNS, get_read_error, save_file, save_parquet
from support.counts import HEADER, ROWS, format_rows, read_counts, sum_rows
from support.generators import generate_rows
from support.processes import COMMAND, limit_resource, posix_only, run_process


@settings(max_examples=settings().max_examples // 4)
@given(seed=st.integers(0, 2**32), is_summed=st.booleans(), run_row_count=st.sampled_from([30, 10**6]))
def test_sums_equal_the_oracle(seed, is_summed, run_row_count, small_chunks, monkeypatch):
    monkeypatch.setattr(loader, "MAX_RUN_ROW_COUNT", run_row_count)
    rng = random.Random(seed)
    rows = generate_rows(seed, particle_count=9, max_count=rng.choice([5, 10**9]))
    # In this order, each run has particles that the earlier ones lack.
    rows = sorted(sum_rows(rows) if is_summed else rows, key=lambda row: row[1])
    files = [
        save_file(format_rows(rows[start : start + 40]), f"{start}.ncv") for start in range(0, len(rows), 40)
    ]
    assert read_counts(*files) == sum_rows(rows)


def test_ids_and_counts_that_exceed_one_sort_key():
    rows = [(f"名{index}", "を", f"動{index}", 10**12 - index) for index in range(5000)]
    assert read_counts(save_file(format_rows(rows + rows[:9]))) == sum_rows(rows + rows[:9])


def test_rows_and_line_numbers_of_a_file_of_several_batches():
    special_rows = [(noun, "を", "見る", 2) for noun in SPECIAL_NOUNS]
    content = format_rows(ROWS[:1]) * 1_000_000 + format_rows(special_rows)
    assert read_counts(save_file(content)) == sum_rows([(*ROWS[0][:3], 3_000_000), *special_rows])
    message = get_read_error(save_file(content + "犬\tを\n"))
    assert message.startswith(f"in.ncv, line {1_000_001 + len(special_rows)}:")


def test_carriage_returns_after_a_line_feed_lose_no_row():
    content = format_rows(ROWS[:1]) + format_rows(ROWS[:1], end="\r") * 150_000
    assert len(content.encode()) > sources.BLOCK_SIZE
    assert read_counts(save_file(content)) == [(*ROWS[0][:3], 3 * 150_001)]


def test_total_limit():
    for content in (format_rows([("犬", "を", "見る", 10**12)]) * 9100, f" {10**12} 犬 を 見る {10**12}\n"):
        assert get_read_error(save_file(content)).startswith("The counts add up to more than the limit")


@pytest.mark.parametrize("preceding_row_count", [0, 5000])
def test_line_length_limit(preceding_row_count):
    suffix = "\tを\t見る\t1"
    longest_line = "a" * (MAX_LINE_LENGTH - len(suffix.encode())) + suffix + "\r\n"
    prefix = format_rows(ROWS[:1]) * preceding_row_count
    assert len(read_counts(save_file(prefix + longest_line + format_rows(ROWS[:1])))) == 2
    assert get_read_error(save_file(prefix + "a" + longest_line + format_rows())).startswith(
        f"in.ncv, line {preceding_row_count + 1}: longer than the limit of 65,536 bytes."
    )


@pytest.mark.parametrize("command", ["query", "ingest"])
def test_endless_line_is_refused_before_its_end(command):
    with subprocess.Popen(
        [*COMMAND, command, "-"], 0, stdin=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        with pytest.raises(BrokenPipeError):
            for _ in range(64):
                process.stdin.write(b"a" * 2**20)
        assert b"standard input, line 1: longer than the limit" in process.stderr.read()


def run_with_limits(*arguments):
    """Run a command with 1 GB of data segment, which includes the threads' reserved stacks and arenas."""
    return run_process(
        *arguments, "--threads", 2, timeout=60, preexec_fn=limit_resource("RLIMIT_DATA", 10**9)
    )


@posix_only
@pytest.mark.parametrize("command", [["export", "counts", "-o", "-"], ["ingest"]])
def test_long_word_in_many_dictionary_rows_is_not_expanded(command):
    noun, row_count = "犬" * 20_000, 200_000
    indices = pa.repeat(0, row_count)
    columns = [pa.DictionaryArray.from_arrays(indices, [value]) for value in (noun, "を", "見る")]
    pq.write_table(pa.table(columns, HEADER[:3]), "in.parquet", compression="zstd", store_schema=False)
    process = run_with_limits(*command, "in.parquet")
    assert process.returncode == 0
    assert process.stdout.decode() == format_rows(
        [HEADER, (noun, "を", "見る", row_count)] * (command != ["ingest"])
    )


def test_parquet_column_of_long_values_is_refused_by_its_metadata():
    assert get_read_error(save_parquet(noun=[letter * 200_000 for letter in "abcde"])).startswith(
        "in.parquet: the column noun has values longer than the limit of 65,536 bytes."
    )


@posix_only
def test_trailing_separators_take_little_memory():
    save_file(format_rows(ROWS * 20, end="\t" * 60_000 + "\n"))
    process = run_with_limits("export", "counts", "in.ncv", "-o", "-")
    assert process.stdout.decode() == format_rows([HEADER, *sum_rows(ROWS * 20)])


@posix_only
def test_three_gigabyte_line_in_a_word_list_is_refused():
    save_file(gzip.compress(b"a" * 10**6) * 3000, "words.gz")
    process = run_with_limits("query", save_file(format_rows()), "--words", "words.gz")
    assert process.returncode == 1
    assert "words.gz, line 1: longer than the limit of 65,536 characters." in process.stderr


def test_reading_does_not_import_pandas():
    files = [
        save_file(format_rows([HEADER, *ROWS, ("'-er ", "を", "見る", 1)], ",")),
        save_parquet(count=[1, 2, 3, 4, None]),
    ]
    script = (
        f"import distsim, sys; distsim.open(*{files}, skip_bad_lines=True); sys.exit('pandas' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0
