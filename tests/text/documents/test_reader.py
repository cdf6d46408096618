"""Format selection, plain text, compression and archives."""

import bz2
import gzip
import io
import lzma
import sys
import tarfile
from compression import zstd

import pytest

from distsim.core.errors import DistsimError
from distsim.text.documents import InputFormat, ReaderOptions, read_documents

PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(64)
CAT = [(1, "猫", "paragraph")]


def create_tar():
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        archive.addfile(tarfile.TarInfo("a.txt"))
    return buffer.getvalue()


@pytest.mark.parametrize("unit", ["犬が走る。\n", "犬が走る。", "犬が\n走る。\n\n", "犬"])
def test_long_text_is_split_losslessly_with_correct_line_numbers(read_file, unit):
    text = unit * (2_300_000 // len(unit))
    segments = read_file("a.txt", text)
    assert len(segments) > 1
    assert "".join(part for _, part in segments) == text
    expected_line = 1
    for line, part in segments:
        assert (line, part.endswith(unit)) == (expected_line, True)
        expected_line += part.count("\n")


def test_conllu_is_split_only_at_blank_lines(read_file):
    sentence = "# text = 犬。\n1\t。\n2\t犬\n\n"
    segments = read_file("a.tsv", sentence * 20_000, conllu=True)
    assert len(segments) > 1
    assert {part.replace(sentence, "") for _, part in segments} == {""}


@pytest.mark.parametrize(("extension", "module"), [("gz", gzip), ("bz2", bz2), ("xz", lzma), ("zst", zstd)])
def test_format_is_selected_by_the_extension_before_the_compression(
    read_files, create_zip, extension, module
):
    page = module.compress("<p>猫".encode())
    archive = module.compress(create_zip({f"b.html.{extension}": page}))
    assert read_files({f"a.HTML.{extension}": page, f"a.zip.{extension}": archive}) == {
        f"a.HTML.{extension}": CAT,
        f"a.zip.{extension}/b.html.{extension}": CAT,
    }


def test_input_format_overrides_the_extension_of_files_and_members(read_files, create_zip):
    files = {"a.csv": "<p>猫", "b.zip": create_zip({"c.txt": "<p>猫"})}
    assert read_files(files, input_format=InputFormat.HTML) == {"a.csv": CAT, "b.zip/c.txt": CAT}


@pytest.mark.parametrize("input_format", [None, InputFormat.ZIP])
def test_archive_is_read_from_standard_input(create_zip, monkeypatch, input_format):
    content = gzip.compress(create_zip({"a.md": "*猫*"}))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(content))))
    documents = read_documents(["-"], ReaderOptions(input_format=input_format))
    assert [block for document in documents for block in document.blocks] == [("standard input/a.md", CAT)]


def test_progress_adds_up_to_the_file_sizes(tmp_path, create_zip):
    files = {tmp_path / "a.txt": "猫。".encode() * 200_000, tmp_path / "b.zip": create_zip({"a.txt": "犬"})}
    for path, content in files.items():
        path.write_bytes(content)
    amounts = []
    for document in read_documents(list(map(str, files)), ReaderOptions(), amounts.append):
        list(document.blocks)
    assert len(amounts) > 3
    assert sum(amounts) == sum(map(len, files.values()))


def test_aozora_archive_as_published(read_files, create_zip, caplog):
    work = "題\r\n作者\r\n\r\n猫《ねこ》が鳴く。\r\n底本：「犬」\r\n".encode("cp932")
    # zipfile writes only ASCII and UTF-8 names, so a placeholder of the same length is replaced.
    content = create_zip({"NNNN/NNNN.txt": work, "fig1.png": PNG, "__MACOSX/._a": b"\0", "Thumbs.db": b"\0"})
    content = content.replace(b"NNNN/NNNN", "作品\\表紙".encode("cp932"))
    documents = read_files({"a.zip": content}, aozora=True, encoding="cp932")
    assert documents == {"a.zip/作品/表紙.txt": [(1, "\n\n\n猫が鳴く。\n\n", "lines")]}
    assert "Skipped 2 files without prose, such as images: a.zip/Thumbs.db a.zip/fig1.png" in caplog.text


def test_utf8_member_name_without_the_flag_is_decoded_to_nfc(read_files, create_zip):
    content = create_zip({"NNNNNN.md": "猫"}).replace(b"NNNNNN", "か\u3099".encode())
    assert read_files({"a.zip": content}) == {"a.zip/が.md": CAT}


def test_archives_nest_three_levels_deep(read_files, create_zip):
    content = create_zip({"b.zip": create_zip({"c.zip": create_zip({"d.md": "猫"})})})
    assert read_files({"a.zip": content}) == {"a.zip/b.zip/c.zip/d.md": CAT}
    with pytest.raises(DistsimError, match="nested more than 3 levels"):
        read_files({"z.zip": create_zip({"a.zip": content})})


def test_damaged_or_encrypted_archive_is_refused(read_file, create_zip):
    content = create_zip({"a.txt": "猫が鳴く" * 100})
    flag_offset = content.index(b"PK\x01\x02") + 8
    for changed, message in [
        (content[:-30], "a.zip is not a zip archive, or is damaged"),
        (content[:40] + b"\xff\xff" + content[42:], "Cannot (unpack|decompress) a.zip/a.txt"),
        (content[:flag_offset] + b"\1" + content[flag_offset + 1 :], "a.zip/a.txt is encrypted"),
        (create_zip({}), "a.zip contains no files"),
    ]:
        with pytest.raises(DistsimError, match=message):
            read_file("a.zip", changed)


def test_saved_web_page_is_read_without_its_assets(read_files):
    files = {"a.html": "猫", "a.js": "'犬が走る'", "a.css": "/* 犬 */", "photo": PNG}
    assert read_files(files) == {"a.html": CAT}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.docx", {"word/document.xml": "<x/>"}, "is a Word document"),
        ("a.epub", {"META-INF/container.xml": "<x/>"}, "is an EPUB book"),
        ("a.ods", {"META-INF/manifest.xml": "<x/>"}, "is an OpenDocument file"),
        ("a.xls", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "is an old .* Office file"),
        ("a.rtf", b"{\\rtf1 cat}", "is a rtf file"),
        ("a.tar.gz", create_tar(), "is a tar file"),
        ("a.txt", PNG, "is a PNG file"),
        ("a.bin", b"\xff\0\1", "is a binary file"),
        ("a.txt", b"a" * 20_000 + b"\0", "is a binary file"),
        ("a.csv", "a,猫".encode("utf-16"), "--encoding utf-16"),
        ("a.pdf", b"text", "is not a PDF"),
        ("a.zip", b"text", "is not a zip archive"),
        ("a.xlsx", b"text", "as an xlsx workbook"),
        ("a.parquet", b"text", "is not a Parquet file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_unreadable_format_is_named(read_file, create_zip, name, content, message):
    with pytest.raises(DistsimError, match=f"{name}.* {message}"):
        read_file(name, create_zip(content) if isinstance(content, dict) else content)


@pytest.mark.parametrize("text", ["BMWが走る", "MZを買う", "GIFを作る", "PAR1を打つ", "ID3を読む"])
def test_text_that_starts_like_a_signature_is_read(read_file, text):
    assert read_file("a.txt", text) == [(1, text)]
    assert read_file("a.txt", text.encode("utf-16"), encoding="utf-16") == [(1, text)]


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.csv", "a.json", "a.jsonl"])
def test_undecodable_bytes_are_reported_with_member_and_line(read_file, create_zip, name):
    content = create_zip({name: '"猫"\n'.encode() * 3000 + '"犬"\n'.encode("cp932")})
    with pytest.raises(DistsimError, match=f"a.zip/{name}, line 3001, is not UTF-8"):
        read_file("a.zip", content)
