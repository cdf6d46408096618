"""The macros of a database, on plain DuckDB connections."""

import duckdb
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import distsim
from support import oracle
from support.counts import to_tuples, write_ncv
from support.generators import MINIMAL_THRESHOLDS, corpora, generate_rows, option_sets
from support.lookup_oracle import LookupOracle, transpose_rows
from support.plain_duckdb import run_queries_in_old_duckdb

ROWS = generate_rows(7, particle_count=10, max_contexts=40)
ARGUMENTS = "beta := 0, min_contexts := 1, min_shared := 1"
ANIMALS, VERBS = "犬猫馬牛羊豚", ["見る", "飼う", "探す", "呼ぶ", "洗う", "描く", "撫でる"]
FOODS, COOKING = ["パン", "肉", "魚", "米", "卵", "芋"], ["焼く", "食べる", "買う", "切る", "煮る", "運ぶ"]
TEXT = (
    "".join(
        f"{noun}を{verb}。\n" * (1 + (index + offset) % 3)
        for nouns, verbs in [(ANIMALS, VERBS), (FOODS, COOKING)]
        for offset, noun in enumerate(nouns)
        for index, verb in enumerate(verbs)
    )
    + "雨が降る。\n" * 300
)


def create_database(directory, rows):
    distsim.ingest(write_ncv(directory / "in.ncv", rows), db=directory / "counts.duckdb", replace=True)
    return directory / "counts.duckdb"


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    return create_database(tmp_path_factory.mktemp("macros"), ROWS)


@pytest.fixture(scope="module")
def built_database(tmp_path_factory):
    directory = tmp_path_factory.mktemp("built")
    (directory / "in.txt").write_text(TEXT, "utf-8")
    distsim.build(directory / "in.txt", db=directory / "built.duckdb")
    return directory / "built.duckdb"


@pytest.fixture
def connection(database):
    with duckdb.connect(database, read_only=True) as opened:
        yield opened


def call_macro(connection, macro, *words, **options):
    arguments = ", ".join(["?"] * len(words) + [f"{name} := ?" for name in options])
    return connection.execute(f"from {macro}({arguments})", [*words, *options.values()]).fetchall()


@settings(max_examples=settings().max_examples // 4)
@given(rows=corpora, options=option_sets, data=st.data())
def test_macros_match_the_oracle(tmp_path, rows, options, data):
    options = options | {"words": None}
    expected, set_expected = LookupOracle(rows, options), LookupOracle(rows, options | {"measure": "jaccard"})
    a, b = pair = data.draw(st.permutations(expected.nouns))[:2]
    verb = rows[0][2]
    signatures = [expected.get_signature(noun) for noun in pair]
    score = (
        *(*pair, expected.compute_score(a, b), len(expected.list_contexts(a, b, pair))),
        *(expected.compute_score(a, b, measure) for measure in ("jaccard", "simpson")),
        *(len(expected.kept[noun]) for noun in pair),
        *(*signatures, signatures[0] == signatures[1]),
    )
    with duckdb.connect(create_database(tmp_path, rows), read_only=True) as connection:
        for macro, words, names, expected_rows in [
            (
                "similar_to",
                [a],
                "beta measure particles min_contexts min_shared top",
                expected.list_neighbours(a),
            ),
            ("pair_score", pair, "beta measure particles", [score]),
            ("shared_contexts", pair, "beta", set_expected.list_contexts(a, b, pair)),
            ("signatures", [], "beta particles min_contexts", set_expected.list_signatures()),
            ("profile", [a], "top", expected.list_collocates(a)),
            ("profile", [verb], "top", LookupOracle(transpose_rows(rows), options).list_collocates(verb)),
        ]:
            arguments = {name: options[name] for name in ["min_count", *names.split()]}
            assert call_macro(connection, macro, *words, **arguments) == expected_rows, macro


@pytest.mark.parametrize("column", ["noun", "word", "verb", "neighbour", "collocate"])
@pytest.mark.parametrize(
    "call",
    ["similar_to({})", "pair_score({}, '馬')", "shared_contexts('馬', {})", "profile({})", "examples({})"],
)
def test_argument_may_be_a_column_that_the_macro_has_too(built_database, column, call):
    words = ["'犬'", "'猫'", "'飼う'"]
    with duckdb.connect(built_database, read_only=True) as connection:
        expected = [row for word in words for row in connection.sql(f"from {call.format(word)}").fetchall()]
        table = f"(select unnest([{', '.join(words)}]) as {column})"
        actual = connection.sql(f"select result.* from {table}, {call.format(column)} as result").fetchall()
    assert sorted(actual) == sorted(expected) != []


@pytest.mark.parametrize("particles", ["まで、が　を", "が,を,まで,を", ["まで", "を", "か\u3099"]], ids=str)
def test_particle_list_spellings(connection, particles):
    kept = oracle.filter_contexts(ROWS, beta=0)
    assert call_macro(connection, "signatures", beta=0, min_contexts=1, particles=particles) == [
        (noun, oracle.compute_signature(kept[noun], ["を", "が", "まで"]), len(kept[noun]))
        for noun in sorted(kept)
    ]


def test_word_is_normalized_and_an_unknown_word_has_no_rows(connection):
    padded, plain, unknown, null = (
        call_macro(connection, "similar_to", word, **MINIMAL_THRESHOLDS)
        for word in ("　犬 ", "犬", "象", None)
    )
    assert padded == plain != []
    assert unknown == null == []


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *[("particles", value) for value in (5, "をに", None)],
        *[("beta", value) for value in ("high", float("nan"), None)],
        *[("top", value) for value in (0, 1.5)],
        *[(name, -1) for name in ("min_count", "min_contexts", "min_shared")],
        ("measure", "cosine"),
    ],
)
def test_invalid_argument_is_named(connection, name, value):
    with pytest.raises(duckdb.InvalidInputException, match=f"{name} must be .*, not {value or ''}"):
        call_macro(connection, "similar_to", "犬", **MINIMAL_THRESHOLDS | {name: value})


def test_refined_requires_saved_vectors_with_the_same_thresholds(connection, built_database):
    with pytest.raises(duckdb.InvalidInputException, match="thesaurus --measure refined --save"):
        call_macro(connection, "similar_to", "犬", measure="refined")
    with duckdb.connect(built_database, read_only=True) as built:
        with pytest.raises(duckdb.InvalidInputException, match="have other thresholds"):
            call_macro(built, "similar_to", "犬", min_contexts=2)
        with pytest.raises(duckdb.InvalidInputException, match="neighbours of a verb or an adjective"):
            call_macro(built, "similar_to", "飼う", top=11)


def test_macros_of_a_built_database_give_the_rows_of_the_commands(built_database):
    with distsim.open(built_database) as corpus:
        expected = {
            "from similar_to('犬', top := 3)": corpus.similar("犬", top=3),
            "from similar_to('飼う')": corpus.similar("飼う"),
            "select score from pair_score('犬', '猫')": corpus.compare("犬", "猫").select(["value"])[:1],
            "from profile('焼く')": corpus.profile("焼く"),
            "from examples('犬')": corpus.examples("犬"),
            "from examples('犬', '飼う', in_relation := 'を')": corpus.examples("犬", "飼う", relation="を"),
        }
    assert all(expected.values())
    with duckdb.connect(built_database, read_only=True) as connection:
        for query, table in expected.items():
            assert connection.sql(query).fetchall() == to_tuples(table), query
    actual = run_queries_in_old_duckdb(built_database, list(expected))
    assert [list(map(tuple, rows[1:])) for rows in actual] == list(map(to_tuples, expected.values()))
