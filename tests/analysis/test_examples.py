"""`examples`: which sentences it finds, their order, and the highlighting."""

import os
import subprocess

import duckdb
import pytest

import distsim
from distsim.analysis.examples import find_highlights
from support.counts import to_tuples
from support.processes import COMMAND, posix_only

BEST = "朝の公園では白い犬が走っているのをよく見かけます。"
FRAGMENT = "昨日の夕方に川沿いの土手の上を大きな犬が走って"
NOISY = "★速報★隣の町内会の祭りで茶色い犬が走った(笑)。"
SHORT = "犬が走る。"
LINES = [
    SHORT,
    NOISY,
    FRAGMENT,
    BEST,
    BEST.replace("朝", "昼"),
    "秋の空には雲が浮かんでいる。",
    "湖には小さな舟が浮かぶ。",
    "川面に木の葉が浮ぶ。",
    "毎朝かならず天気予報を確かめる。",
    *(f"お問い合わせの番号は{number}ですので、係の者が書類を送ります。" for number in range(300)),
    "★書類を送る",
]


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    directory = tmp_path_factory.mktemp("examples")
    (directory / "a.txt").write_text("\n".join(LINES))
    distsim.build(directory / "a.txt", db=directory / "a.duckdb", line_per_sentence=True)
    return directory / "a.duckdb"


@pytest.fixture(scope="module")
def corpus(database):
    with distsim.open(db=database) as corpus:
        yield corpus


def list_sentences(table):
    return table["sentence"].to_pylist()


def test_best_sentences_come_first_and_no_two_are_alike(corpus, database):
    rows = to_tuples(corpus.examples("犬", "走る"))
    assert [row[2] for row in rows] == [BEST, FRAGMENT, NOISY, SHORT]
    assert rows[0] == (str(database.with_name("a.txt")), 4, BEST, "犬", "が", "走る")
    assert list_sentences(corpus.examples("犬", "走る", top=2)) == [BEST, FRAGMENT]


def test_boilerplate_does_not_hide_the_other_sentences(corpus):
    assert [sentence[:2] for sentence in list_sentences(corpus.examples("書類", "送る"))] == ["お問", "★書"]


@pytest.mark.parametrize(
    ("arguments", "relation", "expected"),
    [
        (["白い"], None, {(4, "白い", "adjective_modifier", "犬")}),
        (["犬", "白い"], "adjective_modifier", {(4, "犬", "adjective_modifier", "白い")}),
        (["浮ぶ", "舟"], None, {(7, "浮かぶ", "が", "舟")}),
        (
            ["浮かぶ"],
            "が",
            {(6, "浮かぶ", "が", "雲"), (7, "浮かぶ", "が", "舟"), (8, "浮ぶ", "が", "木の葉")},
        ),
        (["木の葉", "浮かぶ"], None, {(8, "木の葉", "が", "浮ぶ")}),
        (["　天気予報 "], "を", {(9, "天気予報", "を", "確かめる")}),
        (["確かめる", "天気予報"], None, {(9, "確かめる", "を", "天気予報")}),
        (["犬", "走る"], "を", set()),
    ],
)
def test_any_part_of_speech_spelling_and_compound_is_found(corpus, database, arguments, relation, expected):
    rows = to_tuples(corpus.examples(*arguments, relation=relation))
    assert {(row[1], *row[3:]) for row in rows} == expected
    with duckdb.connect(database, read_only=True) as connection:
        word, collocate = [*arguments, ""][:2]
        query = "from examples(?, with_collocate := ?, in_relation := ?)"
        assert connection.execute(query, [word, collocate, relation or ""]).fetchall() == rows


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (
            ["犬", "浮かぶ"],
            0,
            "No sentence has 犬 with 浮かぶ. To list its collocates, run: distsim profile 犬",
        ),
        (["象"], 1, "象"),
        (["犬", "--relation", "subject"], 1, "--relation must be one of を, に,"),
        (["犬", "--top", "0"], 1, "--top must be an integer from 1"),
    ],
)
def test_empty_result_is_explained(cli, database, arguments, status, message):
    result = cli("examples", *arguments, "--db", database)
    assert (result.status, result.rows, message in result.stderr) == (status, [], True)


def test_source_without_sentences_says_how_to_get_them(cli, tmp_path):
    (tmp_path / "a.txt").write_text(SHORT)
    assert "distsim build" in cli("examples", "犬").stderr
    cli("build", "a.txt", "--no-examples")
    assert "built with --no-examples" in cli("examples", "犬").stderr


@posix_only
def test_terminal_highlights_both_words(database):
    controller, terminal = os.openpty()
    environment = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    command = [*COMMAND, "examples", "雲", "浮かぶ", "--db", database]
    subprocess.run(command, stdout=terminal, env=environment, check=True)
    first_line = os.read(controller, 4096).decode().splitlines()[0]
    os.close(controller), os.close(terminal)
    assert first_line == "1  秋の空には\x1b[31m\x1b[1m雲\x1b[0mが\x1b[36m\x1b[1m浮かんで\x1b[0mいる。"


@pytest.mark.parametrize(
    ("marked", "word", "collocate"),
    [
        ("手紙より先に[手]を<出した>。", "手", "出す"),
        ("<美しかった>[花]。", "花", "美しい"),
        ("[日本語]を<勉強して>います。", "日本語", "勉強する"),
        ("<ご飯>を[食べ]ます。", "食べる", "ご飯"),
        ("[人]の<人生>。", "人", "人生"),
        ("[春]が<きた>。", "春", "くる"),
        ("[c++]が好き。", "C++", "嫌い"),
        ("りんごだ。", "林檎", "食べる"),
    ],
)
def test_highlights(marked, word, collocate):
    sentence = marked.translate(str.maketrans("", "", "[]<>"))
    for start, end, role in reversed(find_highlights(sentence, word, collocate)):
        opening, closing = "[]" if role == "word" else "<>"
        sentence = sentence[:start] + opening + sentence[start:end] + closing + sentence[end:]
    assert sentence == marked
