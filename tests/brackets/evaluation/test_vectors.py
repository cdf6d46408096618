import gzip
import struct

import pytest

from distsim.brackets.evaluation.vectors import cluster_vectors, load_vectors, train_vectors
from distsim.core.errors import DistsimError

RECORDS = [("犬", (3, 4)), ("全角\u3000空白", (0, -2)), ("犬", (1, 0))]
TEXT = "3 2\r\n" + "".join(f"{word} {x} {y:e} \r\n" for word, (x, y) in RECORDS)


def encode_binary(separator):
    return b"3 2\n" + b"".join(
        word.encode() + b" " + struct.pack("<2f", *vector) + separator for word, vector in RECORDS
    )


def test_trained_vectors_and_their_clusters_depend_only_on_the_seed():
    lines = ["犬が走った。猫が歩いた。"] * 20
    first, repeated, other = (train_vectors(lines, seed) for seed in (1, 1, 2**31))
    assert set(first["O"].row_indexes) == {"犬", "猫", "が", "走る", "歩く", "た", "。"}
    assert set(first["S"].row_indexes) == {"犬", "猫", "が", "走っ", "歩い", "た", "。"}
    assert first["O"].get_vector("走る").shape == (300,)
    assert (first["O"].matrix == repeated["O"].matrix).all()
    assert (first["O"].matrix != other["O"].matrix).any()
    assert cluster_vectors(first["O"], 1) == cluster_vectors(repeated["O"], 1)


@pytest.mark.parametrize("lines", [[], list("犬猫馬牛鳥魚")])
def test_corpus_without_a_frequent_word_is_refused(lines):
    with pytest.raises(DistsimError, match="No word occurs 5 times"):
        train_vectors(lines, 0)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.vec", TEXT.encode("utf-8-sig")),
        ("a.bin", encode_binary(b"")),
        ("a.bin.gz", gzip.compress(encode_binary(b"\n"))),
    ],
    ids=["text", "binary", "binary with line feeds"],
)
def test_word2vec_file_is_loaded_as_unit_vectors(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    vectors = load_vectors(tmp_path / name)
    actual = [value for word in ("犬", "全角\u3000空白", "猫") for value in vectors.get_vector(word)]
    assert actual == pytest.approx([0.6, 0.8, 0, -1, 0, 0])


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", b"a 1 0\n", "line 1: expected a word count"),
        ("a.txt", b"1 999999999\n", "line 1: expected a word count"),
        ("a.txt", b"999999999 2\na 1 0\n", "line 3: expected 2 numbers, found 0"),
        ("a.txt", b"1 2\na 1 nan\n", "NaN"),
        ("a.bin", encode_binary(b"")[:-1], "expected 3 words, found 2"),
        ("a.bin", b"1 2\n" + b"a" * 2000, "longer than the limit of 1024 bytes"),
    ],
    ids=["no header", "dimensions", "truncated text", "nan", "truncated binary", "long word"],
)
def test_invalid_word2vec_file_is_refused(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(DistsimError, match=f"not a word2vec file.*{message}"):
        load_vectors(tmp_path / name)
