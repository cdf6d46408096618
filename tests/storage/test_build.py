"""What `build` stores, and how a later build changes it."""

import gzip
import io
import json
import os
import random
import shutil
import sys
import unicodedata
import zipfile
from collections import Counter, defaultdict
from hashlib import sha256
from itertools import dropwhile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import distsim
from distsim.core.relations import RELATIONS
from distsim.storage import build as build_module
from distsim.storage.scan import DocumentSpool
from distsim.text.documents import Block, Document, Segment, blocks, reader
from distsim.text.pipeline import ExtractionOptions, analyze_blocks
from support.counts import ROWS, read_counts, sum_rows, write_ncv

DB = Path("distsim.duckdb")
DOG, CAT, BIRD = "犬が走る。\n", "猫が眠る。\n", "鳥が飛ぶ。\n"
DOG_ROW, CAT_ROW, BIRD_ROW = ("犬", "が", "走る", 1), ("猫", "が", "眠る", 1), ("鳥", "が", "飛ぶ", 1)


def write_text(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)
    return name


def generate_text(seed, sentence_count=60):
    rng = random.Random(seed)
    nouns = ["犬", "猫", "雲", "舟", "携帯電話", "電話", "天気予報", "電子辞書"]
    verbs = ["浮かぶ", "浮ぶ", "うかぶ", "見る", "観る", "走る", "使う"]
    modifiers = ["", "白い", "走る", "猫の", "犬と"]
    return "".join(
        f"{rng.choice(modifiers)}{rng.choice(nouns)}{rng.choice('がをには')}{rng.choice(verbs)}。\n"
        for _ in range(sentence_count)
    )


def compute_counts(*texts):
    """The oracle: the rows of the text pipeline, with spellings merged and frequent compounds added."""
    analyses = analyze_blocks(
        [Block("", [Segment(1, text)]) for text in texts], ExtractionOptions(RELATIONS), 1
    )
    rows = [
        line.split("\t")[2:] for analysis in analyses for line in analysis.occurrences.decode().splitlines()
    ]
    spellings = defaultdict(Counter)
    for _, _, collocate, form, _ in rows:
        spellings[form][collocate] += 1
    mentions = Counter(compound for _, relation, _, _, compound in rows if relation == "compound_modifier")
    triples = []
    for noun, relation, _, form, compound in rows:
        collocate = min(spellings[form], key=lambda spelling: (-spellings[form][spelling], spelling))
        triples.append((noun, relation, collocate, 1))
        if compound and mentions[compound] >= 5 and relation != "compound_modifier":
            triples.append((compound, relation, collocate, 1))
    return sum_rows(triples)


@pytest.fixture
def list_sentences(sql):
    return lambda db=DB: sql("select source, line, sentence from sentences order by all", db)


def test_command_stores_a_thesaurus_whose_default_measure_is_refined(cli, sql):
    text = generate_text(0, 300)
    write_text("docs/a.txt", text)
    result = cli("build", "docs")
    expected = compute_counts(text)
    assert result.stderr == (
        f"Added 1 document to {DB}.\nThe database has 1 document, {len({row[0] for row in expected})} nouns "
        f"and {sum(row[3] for row in expected):,} collocations.\n"
    )
    assert read_counts(db=DB) == expected
    assert sql("select source from documents") == [(os.path.join("docs", "a.txt"),)]
    assert os.getcwd().encode() not in DB.read_bytes()
    neighbours = cli("thesaurus", "--db", DB, "--measure", "refined").rows
    assert cli("thesaurus", "--db", DB).rows == neighbours != []
    assert [[word, str(rank), other] for word, rank, other, *_ in sql("from neighbours")] == [
        row[:3] for row in neighbours
    ]
    cli("thesaurus", "--db", DB, "--save", "--top", 1)
    assert sql("select max(rank) from neighbours") == [(1,)]
    assert "Removed the saved neighbours" in cli("ingest", write_ncv(Path("a.ncv"), ROWS)).stderr
    assert json.loads(sql("from neighbours_settings")[0][0])["top"] == 10


@pytest.mark.parametrize("seed", range(2))
def test_incremental_builds_equal_the_oracle(build, sql, seed):
    texts = [generate_text(10 * seed + index, 25) for index in range(4)]
    build(write_text("a.txt", texts[0]), write_text("b.txt", texts[1]), examples=bool(seed))
    build(write_text("a.txt", texts[2]), write_text("c.txt", texts[3]))
    assert read_counts(db=DB) == compute_counts(*texts[1:])
    assert sql("select count(*) from sentences") == [(75 * seed,)]


def test_commonest_spelling_and_frequent_compounds_follow_the_whole_database(build):
    build(write_text("a.txt", "雲が浮ぶ。\n" * 2 + "舟が浮かぶ。\n" + "天気予報を見る。\n" * 4))
    counts = read_counts(db=DB)
    assert {("雲", "が", "浮ぶ", 2), ("舟", "が", "浮ぶ", 1), ("予報", "を", "見る", 4)} <= set(counts)
    assert "天気予報" not in {row[0] for row in counts}
    build(write_text("b.txt", "舟が浮かぶ。\n" * 2 + "天気予報が外れる。\n"))
    assert {
        ("雲", "が", "浮かぶ", 2),
        ("舟", "が", "浮かぶ", 3),
        ("予報", "を", "見る", 4),
        ("天気予報", "を", "見る", 4),
        ("天気予報", "が", "外れる", 1),
    } <= set(read_counts(db=DB))


def test_known_document_is_skipped_under_any_name(build, monkeypatch):
    build(write_text("a.txt", DOG + CAT))
    content = DB.read_bytes()
    assert build("a.txt") == "Skipped 1 document whose text is already in the database: a.txt"
    assert DB.read_bytes() == content
    Path("b.txt.gz").write_bytes(gzip.compress((DOG + CAT).replace("\n", "\r\n").encode("utf-8-sig")))
    write_text("c.txt", unicodedata.normalize("NFD", DOG + CAT).rstrip())
    with open(write_text("d.txt", f"\n{DOG.strip()}　\n \n{CAT}\n\n")) as stream:
        monkeypatch.setattr(sys, "stdin", stream)
        assert build("b.txt.gz", "c.txt", "-").startswith("Skipped 3 documents")
    assert read_counts(db=DB) == sorted([DOG_ROW, CAT_ROW])


def test_changed_document_replaces_its_earlier_version_and_its_words(build, sql, list_sentences):
    build(write_text("a.txt", DOG), write_text("b.txt", BIRD))
    write_text("a.txt", "\n" + CAT)
    assert "Replaced the earlier version of 1 document: a.txt" in build(os.path.abspath("a.txt"))
    assert read_counts(db=DB) == sorted([CAT_ROW, BIRD_ROW])
    assert list_sentences() == [(os.path.abspath("a.txt"), 2, CAT.strip()), ("b.txt", 1, BIRD.strip())]
    assert sql("from distsim_store.words where word = '犬'") == []


def test_same_relative_name_in_another_directory_is_another_document(build, monkeypatch):
    path = DB.resolve()
    for directory, text in [("january", DOG), ("february", CAT)]:
        write_text(path.parent / directory / "notes.txt", text)
        monkeypatch.chdir(path.parent / directory)
        build("notes.txt", db=path)
    assert read_counts(db=path) == sorted([DOG_ROW, CAT_ROW])


def test_documents_are_followed_when_they_move_with_the_database(build):
    build(write_text("old/a.txt", DOG), db="old/x.duckdb")
    shutil.move("old", "new")
    build(write_text("new/a.txt", CAT), db="new/x.duckdb")
    assert read_counts(db="new/x.duckdb") == [CAT_ROW]


def test_documents_stay_when_the_database_moves_alone(build):
    build(write_text("a.txt", DOG))
    write_text("other/a.txt", CAT)
    build("other/a.txt", db=DB.rename("other/x.duckdb"))
    assert read_counts(db="other/x.duckdb") == sorted([DOG_ROW, CAT_ROW])


@pytest.mark.parametrize("is_renamed", [False, True], ids=["copied", "renamed"])
def test_old_text_stays_only_while_another_file_holds_it(build, list_sentences, is_renamed):
    build(write_text("a.txt", DOG))
    (shutil.move if is_renamed else shutil.copy)("a.txt", "b.txt")
    build("b.txt")
    changed_name = "b.txt" if is_renamed else "a.txt"
    build(write_text(changed_name, CAT))
    assert list_sentences() == [(changed_name, 1, CAT.strip())] + [("b.txt", 1, DOG.strip())] * (
        not is_renamed
    )


def test_swapped_documents_are_only_renamed(build, list_sentences):
    build(write_text("a.txt", DOG), write_text("b.txt", CAT))
    assert build(write_text("a.txt", CAT), write_text("b.txt", DOG)).startswith("Skipped 2 documents")
    assert list_sentences() == [("a.txt", 1, CAT.strip()), ("b.txt", 1, DOG.strip())]


def test_stream_replaces_only_a_text_that_it_starts_with(build, monkeypatch):
    for text in (DOG, CAT, DOG + BIRD, DOG):
        with open(write_text("piped", text)) as stream:
            monkeypatch.setattr(sys, "stdin", stream)
            build("-")
    assert read_counts(db=DB) == sorted([DOG_ROW, CAT_ROW, BIRD_ROW])


def test_versions_in_one_run_count_once_and_a_truncated_file_shrinks(build):
    build(write_text("new.txt", DOG + CAT), write_text("old.txt", DOG))
    assert read_counts(db=DB) == sorted([DOG_ROW, CAT_ROW])
    build(write_text("new.txt", DOG))
    assert read_counts(db=DB) == [DOG_ROW]
    build(write_text("new.txt", DOG + CAT))
    assert "To count it, build from them again: old.txt" in build(write_text("new.txt", BIRD))
    build("old.txt")
    assert read_counts(db=DB) == sorted([DOG_ROW, BIRD_ROW])


def test_member_that_leaves_an_archive_leaves_the_database(build, list_sentences):
    for members in ({"a.txt": DOG, "b.txt": CAT}, {"a.txt": DOG, "c.txt": BIRD}):
        with zipfile.ZipFile("books.zip", "w") as archive:
            for name, text in members.items():
                archive.writestr(name, text)
        build("books.zip")
    assert list_sentences() == [("books.zip/a.txt", 1, DOG.strip()), ("books.zip/c.txt", 1, BIRD.strip())]


def test_appending_analyses_only_the_last_blocks(build, list_sentences, monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_SIZE", 100)
    monkeypatch.setattr(reader, "BLOCK_SIZE", 100)
    text = generate_text(0, 100)
    build(write_text("log.txt", text))
    character_counts = []

    def count_characters(new_blocks, *arguments):
        new_blocks = list(new_blocks)
        character_counts.extend(block.character_count for block in new_blocks)
        return analyze_blocks(new_blocks, *arguments)

    monkeypatch.setattr(build_module, "analyze_blocks", count_characters)
    build(write_text("log.txt", text + DOG))
    assert len(DOG) <= sum(character_counts) < 250
    assert read_counts(db=DB) == compute_counts(text + DOG)
    assert [row[1:] for row in list_sentences()] == list(enumerate((text + DOG).splitlines(), 1))


@given(st.text("犬 \n", max_size=12).filter(str.strip), st.integers(1, 5))
def test_digest_does_not_depend_on_the_block_boundaries(text, size):
    parts = [text[start : start + size] for start in range(0, len(text), size)]
    parts = dropwhile(str.isspace, parts)
    document = Document("a", (Block("a", [Segment(1, part)]) for part in parts), "a")
    expected = "".join(f"{line.rstrip()}\n" for line in text.lstrip().split("\n") if line.strip())
    assert DocumentSpool(io.BytesIO()).add_document(document).sha256 == sha256(expected.encode()).hexdigest()


def test_changed_markup_updates_the_line_numbers(build, list_sentences):
    build(write_text("a.html", f"<p>{DOG.strip()}</p>"))
    build(write_text("a.html", f"<html>\n<body>\n<p>{DOG.strip()}</p>"))
    assert list_sentences() == [("a.html", 3, DOG.strip())]


def test_stop_words_apply_to_every_document_and_persist(build):
    build(write_text("a.txt", DOG + CAT + "雲が浮かぶ。\n" * 2 + "舟が浮ぶ。\n"))
    build("a.txt", stop_words=frozenset({"犬", "浮かぶ"}))
    build(write_text("b.txt", "犬が吠える。\n" + BIRD))
    assert read_counts(db=DB) == sorted([CAT_ROW, BIRD_ROW])
    build("b.txt", stop_words=frozenset({"鳥", "猫", "浮かぶ", "吠える"}))
    assert read_counts(db=DB) == [DOG_ROW]


def test_stop_words_are_normalized_with_the_text(build):
    build(write_text("a.txt", "りんごが落ちる。\n" + DOG), normalize=True, stop_words=frozenset({"りんご"}))
    assert read_counts(db=DB) == [DOG_ROW]


def test_kana_verb_joins_only_a_dominant_homophone(build):
    text = "手を付ける。\n" * 2 + "気をつける。\n" + "店に寄る。\n" + "場合による。\n" * 3
    build(write_text("a.txt", text))
    assert {(noun, verb) for noun, _, verb, _ in read_counts(db=DB)} >= {("気", "付ける"), ("店", "寄る")}


def test_other_terms_require_every_document_and_persist(build):
    terms = frozenset({"天気予報"})
    build(write_text("a.txt", "天気予報を見る。\n"), write_text("b.txt", DOG))
    with pytest.raises(distsim.DistsimError, match=r"--terms differs .* Also name 1 document \(a\.txt\)"):
        build("b.txt", terms=terms)
    build("a.txt", "b.txt", terms=terms)
    build(write_text("c.txt", "天気予報が外れる。\n"))
    assert read_counts(db=DB) == [("天気予報", "が", "外れる", 1), ("天気予報", "を", "見る", 1), DOG_ROW]


def test_no_examples_persists_and_leaves_out_the_sentences(build, sql, list_sentences):
    secret = "秘密の犬が走るとは誰も思わなかったのである。"
    assert "Left out the sentences of 1 document" in build(write_text("private.txt", secret), examples=False)
    assert "のである".encode() not in DB.read_bytes()
    assert sql("select count(sentence_id) from distsim_store.occurrences") == [(0,)]
    build(write_text("new.txt", BIRD))
    build(write_text("public.txt", CAT), examples=True)
    build(write_text("private.txt", DOG), "public.txt")
    assert list_sentences() == [("public.txt", 1, CAT.strip())]
    build("new.txt", examples=True)
    build("public.txt", examples=False)
    assert list_sentences() == [("new.txt", 1, BIRD.strip())]
    assert read_counts(db=DB) == sorted([DOG_ROW, CAT_ROW, BIRD_ROW])


def test_counts_and_documents_share_a_database(build, ingest, sql):
    more_rows = [("象", "が", "走る", 7), DOG_ROW]
    ingest(write_ncv(Path("a.ncv"), ROWS))
    build(write_text("a.txt", DOG), write_text("b.txt", BIRD))
    ingest(write_ncv(Path("b.ncv"), more_rows))
    assert read_counts(db=DB) == sum_rows([*ROWS, *more_rows, DOG_ROW, BIRD_ROW])
    build(write_text("a.txt", CAT))
    assert read_counts(db=DB) == sum_rows([*ROWS, *more_rows, CAT_ROW, BIRD_ROW])
    build("a.txt", replace=True)
    assert (read_counts(db=DB), sql("from distsim_store.ingested")) == ([CAT_ROW], [])
    assert "also removed the documents" in ingest("a.ncv", replace=True)
    assert read_counts(db=DB) == sum_rows(ROWS)
    assert sql(
        "select default_measure, (select count(*) from distsim_store.sentences) from distsim_store.properties"
    ) == [("simpson-jaccard", 0)]


@pytest.mark.parametrize(
    ("text", "message"), [("", "Found no text in a.txt"), ("Hello.\n", "Found no noun with")]
)
def test_text_without_triples_creates_no_database(build, text, message):
    with pytest.raises(distsim.DistsimError, match=message):
        build(write_text("a.txt", text))
    assert os.listdir() == ["a.txt"]
