"""Decoding, the line limit, and files that hold a database."""

import gzip
import io
import subprocess
import sys
import unicodedata

import duckdb
import pytest

from distsim import DistsimError
from distsim.io.atomic import check_output
from distsim.io.paths import expand_paths
from distsim.io.probe import is_database
from distsim.io.streams import MAX_LINE_LENGTH, decode, decompress, open_text, read_words
from support.count_files import save_file, save_parquet
from support.processes import posix_only


def read_lines(name, encoding="utf-8"):
    with open_text(name, encoding) as text:
        return list(text)


def test_bom_and_line_ends_are_normalized():
    assert read_lines(save_file("\ufeff犬\r\n猫\r狐\n狸")) == ["犬\n", "猫\n", "狐\n", "狸"]


@pytest.mark.parametrize(
    ("encoding", "invalid"),
    [("utf-8", b"\xff"), ("cp932", b"\x81 "), ("euc-jp", b"\xff"), ("utf-16-le", b"\x00\xdc")],
)
@pytest.mark.parametrize(
    "read", [list, lambda text: text.read(), lambda text: list(iter(lambda: text.read(7), ""))]
)
def test_decode_error_names_the_line(encoding, invalid, read):
    save_file("上の犬\r\n".encode(encoding) * 5000 + invalid + "猫\n".encode(encoding))
    message = f"^in.ncv, line 5001, is not {encoding.upper()} text"
    with pytest.raises(DistsimError, match=message), open_text("in.ncv", encoding) as text:
        read(text)


def test_utf16_without_a_bom_is_refused():
    with pytest.raises(DistsimError, match=r"line 1, is not UTF-16 text.*utf-16-le without a BOM"):
        read_lines(save_file("犬\n".encode("utf-16-le")), "utf-16")


def test_binary_format_is_named():
    with pytest.raises(DistsimError, match=r"^in\.parquet is a Parquet file"):
        read_lines(save_parquet())


def test_line_limit_applies_to_lines_but_not_to_blocks():
    longest_line = "犬" * MAX_LINE_LENGTH
    assert read_lines(save_file(f"{longest_line}\r\n{longest_line}")) == [longest_line + "\n", longest_line]
    with pytest.raises(DistsimError, match=r"^in\.ncv, line 2: longer than the limit of 65,536 characters"):
        read_lines(save_file(f"\n{longest_line}猫\n"))
    with open_text("in.ncv") as text:
        assert text.read(10**6) == f"\n{longest_line}猫\n"


def test_open_stream_is_decompressed_and_left_open():
    stream = io.BytesIO(gzip.compress("犬\n".encode("cp932")))
    with decompress(stream, "member") as content, decode(content, "member", "cp932") as text:
        assert list(text) == ["犬\n"]
    assert not stream.closed


def test_word_list_is_normalized():
    assert read_words(save_file(unicodedata.normalize("NFD", "\ufeffガラス \r\n\r\n\u3000猫\n猫"))) == [
        "ガラス",
        "猫",
    ]


@posix_only
def test_inspecting_a_database_keeps_its_lock(tmp_path):
    with duckdb.connect("open.duckdb"):
        assert is_database("open.duckdb")
        assert expand_paths([save_file("犬"), "."], "text") == ["in.ncv"]
        with pytest.raises(DistsimError, match="is a database, not an input file"):
            read_words("open.duckdb")
        with pytest.raises(DistsimError, match="is a database, and would be lost"):
            check_output(tmp_path / "open.duckdb")
        script = "import duckdb; duckdb.connect('open.duckdb')"
        assert (
            b"Could not set lock"
            in subprocess.run([sys.executable, "-c", script], capture_output=True).stderr
        )
