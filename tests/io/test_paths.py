"""Each file is read once, and no output is read as input."""

import os
import shutil
from pathlib import Path

import pytest

from distsim import DistsimError
from distsim.io.paths import expand_paths
from support.count_files import save_file, save_parquet
from support.counts import ROWS, format_rows, read_counts, sum_rows
from support.processes import posix_only, run_process


@posix_only
@pytest.mark.parametrize("kind", ["counts", "text"])
def test_each_file_is_listed_once(kind, caplog):
    save_file("犬", "d/a"), save_file("猫", "d/sub/b")
    os.symlink("a", "d/link")
    os.link("d/a", "hard")
    assert expand_paths(["d/a", Path("d"), "hard", "./d/../d/a", "d/sub"], kind) == ["d/a", "d/sub/b"]
    assert caplog.messages == [
        "Each file is read once. Skipped the repeated: d/a d/link hard ./d/../d/a d/sub/b"
    ]


def test_standard_input_and_its_file_count_once():
    with open(save_file(format_rows(ROWS[:1]))) as stream:
        process = run_process("export", "counts", "-", "in.ncv", "-", "-o", "-", stdin=stream)
    assert process.stdout.decode().splitlines()[1:] == ["犬\tを\t飼う\t3"]


def test_hidden_empty_and_bookkeeping_files_are_skipped():
    for name in (".git/a", ".a.crc", "~$a.xlsx", "_posts/a.md", "a"):
        save_file("犬", f"d/{name}")
    save_file("", "d/empty")
    assert expand_paths(["d"], "counts") == [os.path.join("d", "a")]
    assert expand_paths(["d"], "text") == [os.path.join("d", "_posts", "a.md"), os.path.join("d", "a")]


def test_directory_with_parquet_files_stands_for_those(caplog):
    save_parquet("parts/a.parquet"), save_parquet("parts/day=2/b.parquet"), save_file("Notes", "parts/README")
    assert read_counts("parts") == sum_rows(ROWS * 2)
    assert caplog.messages == [
        f"Reading only the Parquet files in parts. Skipped: {os.path.join('parts', 'README')}"
    ]


def test_missing_path_and_empty_directory_are_refused():
    os.mkdir("d")
    with pytest.raises(DistsimError, match=r"^The directory d holds no input files"):
        expand_paths(["d"])
    with pytest.raises(DistsimError, match=r"^Cannot read a: no such file or directory"):
        expand_paths(["a"])


@pytest.mark.parametrize("name", ["o.tsv", "o.csv", "o.json", "o.table", "o.parquet", "o.xlsx", "o.tsv.gz"])
def test_result_is_not_listed_as_text(cli, name):
    save_file("犬が走る。", "books/a.txt")
    save_file(format_rows(), "books/counts.ncv")
    assert cli("export", "counts", "books/counts.ncv", "-o", f"books/{name}").status == 0
    assert expand_paths(["books"], "text") == [os.path.join("books", "a.txt")]
    assert expand_paths([f"books/{name}"], "text") == [f"books/{name}"]


def test_only_results_are_left_out_of_a_text_directory():
    save_file("犬\tno_head\t散歩\t1\n", "books/counts.txt")
    save_file("word\trank\tneighbour\tscore\n", "books/thesaurus.tsv")
    save_file("a1\tnews\t犬が走る。\t5\n", "books/articles.tsv")
    assert expand_paths(["books"], "text") == [os.path.join("books", "articles.tsv")]


@pytest.mark.parametrize("output", ["parts/all.parquet", "parts/sums/all.parquet"])
def test_sum_of_the_parts_is_not_read_as_a_part(cli, output):
    save_parquet("parts/a.parquet")
    os.mkdir("parts/sums")
    assert cli("export", "counts", save_file(format_rows()), "-o", "parts/b.parquet").status == 0
    for _ in range(2):
        assert cli("export", "counts", "parts", "-o", output).status == 0
        assert read_counts(output) == sum_rows(ROWS * 2)
    shutil.copytree("parts", "copy")
    assert read_counts("copy") == read_counts(*Path("copy").rglob("*.parquet")) == sum_rows(ROWS * 2)


def test_sum_is_an_input_once_its_parts_are_gone(cli):
    cli("export", "counts", save_parquet("parts/a.parquet"), "-o", "parts/all.parquet")
    os.rename("parts/a.parquet", "parts/b.parquet")
    assert read_counts("parts") == sum_rows(ROWS * 2)
    assert (
        "is an input, and would be lost" in cli("export", "counts", "parts", "-o", "parts/all.parquet").stderr
    )


@pytest.mark.parametrize(
    ("command", "name"),
    [
        (["export", "counts"], "all.tsv"),
        (["export", "associations"], "all.parquet"),
        (["query"], "pairs.csv.gz"),
    ],
)
def test_result_is_not_read_with_text_parts(cli, command, name):
    save_file(format_rows(), "parts/a.ncv")
    for _ in range(2):
        assert cli(*command, "parts", "-o", f"parts/{name}").status == 0
    assert read_counts("parts") == sum_rows(ROWS)
