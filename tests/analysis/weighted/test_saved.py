"""Lookups under `refined` read saved vectors, and give the same rows as without them."""

import itertools
import random
import subprocess
import sys

import duckdb
import pytest

import distsim
from distsim.analysis.weighted import refined
from support import weighted_oracle
from support.counts import to_tuples, write_ncv
from support.generators import generate_rows

ROWS = generate_rows(1, noun_count=60, verb_count=12, max_contexts=30)
REFINED = {"measure": "refined"}


@pytest.fixture
def saved_database(tmp_path):
    path = tmp_path / "saved.duckdb"
    distsim.ingest(write_ncv(tmp_path / "in.ncv", ROWS), db=path)
    with distsim.open(db=path, writable=True) as corpus:
        corpus.thesaurus(**REFINED, top=2, save=True)
    return path


def test_saved_vectors_give_the_same_lookups(tmp_path, saved_database):
    with distsim.open(db=saved_database) as saved, distsim.open(tmp_path / "in.ncv") as unsaved:
        for options in (
            {"top": 55},
            {"particles": 4, "min_shared": 2},
            {"words": ["犬", "猫"]},
            {"beta": 0.4},
        ):
            assert saved.similar("犬", **REFINED, **options) == unsaved.similar("犬", **REFINED, **options)
        last_neighbour = saved.similar("犬", **REFINED, top=55)["neighbour"][-1].as_py()
        assert saved.compare("犬", last_neighbour, **REFINED) == unsaved.compare(
            "犬", last_neighbour, **REFINED
        )


def test_lookups_on_saved_vectors_do_not_load_the_sparse_product(saved_database):
    script = (
        "import sys, distsim; corpus = distsim.open(db=sys.argv[1]);"
        "corpus.similar('犬', measure='refined', top=55); corpus.compare('犬', 'a', measure='refined');"
        "print('similaripy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script, saved_database], text=True) == "False\n"


def test_lookup_suggests_saving_only_when_it_computes_the_vectors(saved_database, monkeypatch, caplog):
    monkeypatch.setattr(refined, "_MIN_WORDS_FOR_NOTICE", 1)
    with distsim.open(db=saved_database) as corpus:
        for options, expects_notice in [({}, False), ({"beta": 0.1}, True), ({"beta": 0.1}, False)]:
            caplog.clear()
            corpus.similar("犬", **REFINED, **options)
            assert ("run `thesaurus --save`" in caplog.text) == expects_notice


def test_ingest_discards_saved_vectors(tmp_path, saved_database):
    more_rows = generate_rows(2, noun_count=20)
    distsim.ingest(write_ncv(tmp_path / "more.ncv", more_rows), db=saved_database)
    expected = weighted_oracle.rank_neighbours(weighted_oracle.score_words(ROWS + more_rows))
    with distsim.open(db=saved_database) as corpus:
        assert to_tuples(corpus.similar("犬", **REFINED)) == [row for row in expected if row[0] == "犬"]


def write_sentences(path, seed):
    nouns = ["犬", "いぬ", "子犬", "猫", "ネコ", "馬", "鳥", "魚", "机", "椅子", "本", "花"]
    verbs = ["見る", "買う", "飼う", "探す", "運ぶ", "描く", "選ぶ", "洗う", "売る", "拾う", "隠す", "守る"]
    adjectives = ["白い", "黒い", "赤い", "古い", "小さい", "大きい"]
    phrases = random.Random(seed).sample(list(itertools.product(adjectives, nouns, verbs)), 200)
    path.write_text("".join(f"{adjective}{noun}を{verb}。\n" for adjective, noun, verb in phrases))
    return path


def test_build_saves_the_current_neighbours_of_every_part_of_speech(tmp_path):
    path = tmp_path / "built.duckdb"
    for seed in (1, 2):
        distsim.build(write_sentences(tmp_path / f"{seed}.txt", seed), db=path)
    with duckdb.connect(path, read_only=True) as connection:
        saved_rows = connection.execute("from distsim_store.saved_neighbours").fetchall()
        lexicon_rows = connection.execute("select word, reading, normalized_form from distsim_store.words")
        lexicon = {word: entry for word, *entry in lexicon_rows.fetchall()}
    assert lexicon["いぬ"] == ["イヌ", "犬"]
    with distsim.open(db=path) as corpus:
        for pos in ("noun", "verb", "adjective"):
            pairs = weighted_oracle.score_words(to_tuples(corpus.counts(pos=pos)), lexicon=lexicon, pos=pos)
            expected = weighted_oracle.rank_neighbours(pairs)
            assert expected
            assert to_tuples(corpus.thesaurus(pos=pos, top=3)) == weighted_oracle.rank_neighbours(pairs, 3)
            assert to_tuples(corpus.thesaurus(pos=pos, top=11)) == weighted_oracle.rank_neighbours(pairs, 11)
            assert [row[1:] for row in saved_rows if row[0] == pos] == expected
            assert to_tuples(corpus.similar(expected[0][0])) == [
                row for row in expected if row[0] == expected[0][0]
            ]
