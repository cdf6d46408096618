import html
import json
import re
import string
from contextlib import closing
from pathlib import Path

import pytest

from distsim.core.relations import PARTICLES, RELATIONS
from distsim.web.app import create_app
from distsim.web.backend import Backend
from distsim.web.guards import HostPolicy
from distsim.web.labels import LABELS, LANGUAGES
from distsim.web.source import Source


def read_text(response):
    """Return the text of the page's main element, with single spaces between elements."""
    main = re.search(r"<main.*</main>", response.text, re.DOTALL)[0]
    return html.unescape(" ".join(re.sub(r"<[^>]*>", " ", main).split()))


@pytest.mark.parametrize(
    ("route", "query", "command"),
    [
        ("similar", "q=鶴&top=3", "similar 鶴 --top 3"),
        ("senses", "q=鶴", "senses 鶴"),
        ("profile", "q=鳴く", "profile 鳴く"),
        ("compare", "a=鶴&b=鳩", "compare 鶴 鳩"),
        ("examples", "q=鳩&collocate=鳴く&relation=が", "examples 鳩 鳴く --relation が"),
        ("stats", "", "stats"),
    ],
)
def test_json_and_csv_equal_the_output_of_the_command(client, cli, built_database, route, query, command):
    arguments = [*command.split(), "--db", built_database]
    assert cli(*arguments, "--output", "expected.csv").status == 0
    expected_rows = json.loads(cli(*arguments, "--format", "json").stdout)
    assert expected_rows
    assert client.get(f"/api/{route}?{query}").json["rows"] == expected_rows
    assert client.get(f"/api/{route}.csv?{query}").data == Path("expected.csv").read_bytes()


def test_pairs_use_the_papers_measure_and_the_controls(client, cli, built_database):
    query = "particles=4&beta=0.5&min_contexts=2&top=3"
    flags = "--measure simpson-jaccard --particles 4 --beta 0.5 --min-contexts 2 --top 3"
    expected = cli("query", "--db", built_database, *flags.split()).rows
    assert len(expected) == 3
    text = read_text(client.get(f"/pairs?{query}"))
    assert " ".join(f"{rank} {a} / {b} {float(score):.3f} {n}" for rank, a, b, score, n in expected) in text
    assert "The largest of 3 buckets" in text
    rows = client.get(f"/api/pairs?{query}").json["rows"]
    assert [[row["word_a"], row["word_b"]] for row in rows] == [row[1:3] for row in expected]


def test_map_download_equals_the_file_of_the_command(client, cli, built_database):
    assert cli("senses", "鶴", "--db", built_database, "--output", "map.svg").status == 0
    response = client.get("/api/senses.svg?q=鶴")
    assert response.data == Path("map.svg").read_bytes()
    assert response.headers["Content-Disposition"].endswith("filename*=UTF-8''senses-%E9%B6%B4.svg")


def test_senses_have_examples_of_their_own_contexts(client):
    senses = client.get("/api/word?q=鶴").json["senses"]
    assert [{neighbour["word"] for neighbour in sense["neighbours"]} for sense in senses] == [
        {"鳩", "雀", "烏", "鷹", "カラス"},
        {"機械", "重機", "装置"},
    ]
    assert [sense["example"]["sentence"] for sense in senses] == [
        f"{sense['contexts'][0]['phrase']}。" for sense in senses
    ]


def test_word_page_has_the_sketch_and_says_how_to_get_sentences(count_client):
    text = read_text(count_client.get("/word?q=犬"))
    assert "犬 Noun Count 47" in text
    assert "犬が〜 Collocate Count logDice 吠える 7 14.00" in text
    assert "distsim build TEXT" in text
    assert "distsim build TEXT" in read_text(count_client.get("/examples?q=犬&collocate=吠える&relation=が"))


def test_difference_is_shaded_towards_the_word_that_has_the_collocate(count_client):
    page = count_client.get("/compare?a=犬&b=猫").text
    rows = re.findall(r'shade-(.)" style="--share:([\d.]+)".*">(.*)</a>.*>(\d+)<.*>(\d+)<', page)
    assert ("a", "0.78", "吠える", "7", "0") in rows
    assert ("b", "0.33", "やる", "0", "1") in rows
    assert ("b", "0.05", "動0", "2", "2") in rows


@pytest.mark.parametrize(
    ("prefix", "expected"),
    [("機", ["機械"]), ("からす", ["カラス", "烏"]), ("ﾊﾄ", ["鳩"]), ("鳴", ["鳴く"]), ("%", []), ("", [])],
)
def test_suggestions_match_the_spelling_or_the_reading(client, prefix, expected):
    rows = client.get("/api/suggest", query_string={"q": prefix}).json["rows"]
    assert [row["word"] for row in rows] == expected


def test_unknown_word_gets_suggestions_that_keep_the_request(client):
    response = client.get("/compare?a=鶴&b=からす")
    assert response.status_code == 404
    assert "からす is not in this corpus" in read_text(response)
    assert client.get(html.unescape(re.search(r'href="([^"]*)">カラス', response.text)[1])).status_code == 200
    assert "カラス" in client.get("/api/word?q=からす").json["suggestions"]


def test_word_without_neighbours_says_why(count_client):
    text = read_text(count_client.get("/word?q=石"))
    assert "This word has no neighbours yet" in text
    assert "--min-contexts" in text or "--beta" in text


def test_words_and_sentences_stay_text(client, count_client, markup_word):
    for path, query in [
        ("/", {}),
        ("/word", {"q": markup_word}),
        ("/word", {"q": "犬"}),
        ("/word", {"q": f"{markup_word}?"}),
        ("/compare", {"a": markup_word, "b": "犬"}),
        ("/examples", {"q": "犬", "collocate": markup_word, "relation": markup_word}),
    ]:
        response = count_client.get(path, query_string=query)
        assert markup_word in read_text(response)
        assert "<img/" not in response.text
    response = client.get("/examples?q=鳩&collocate=眠る")
    assert '&lt;script&gt;alert(1)&lt;/script&gt;と書けば、<mark class="word">鳩</mark>' in response.text
    assert "'=1+1" in count_client.get("/api/similar.csv?q=犬").text


@pytest.mark.parametrize(
    ("url", "message"),
    [
        ("similar", "The parameter q is missing. Enter a word."),
        (f"similar?q={'犬' * 201}", "q must be text of at most 200 characters."),
        ("similar?q=%00", "q must be text of at most 200 characters."),
        ("similar?q=犬&top=1001", "top must be an integer from 1 to 1,000."),
        ("similar?q=犬&top=x", "top must be an integer from 1 to 1,000."),
        ("similar?q=犬&pos=adverb", "pos must be one of noun, verb, adjective."),
        ("pairs?beta=nan", "beta must be a number from 0 to 20."),
        ("pairs?beta=-1", "beta must be a number from 0 to 20."),
        ("pairs?particles=5", "--particles must be 0, 4, 6, 9"),
        ("compare?a=犬&b=猫&measure=refined", "measure must be one of simpson-jaccard."),
    ],
)
def test_invalid_parameter_is_named(count_client, url, message):
    response = count_client.get(f"/api/{url}")
    assert response.status_code == 400
    assert response.json["error"].startswith(message)


def test_language_follows_the_browser_until_it_is_selected(count_client):
    def get_language(url):
        return re.search(
            '<html lang="(..)"', count_client.get(url, headers={"Accept-Language": "ja-JP"}).text
        )[1]

    assert list(map(get_language, ["/", "/?lang=xx", "/?lang=en", "/"])) == ["ja", "ja", "en", "en"]


def test_every_label_and_relation_is_translated():
    for translations in LABELS.values():
        assert tuple(translations) == LANGUAGES
        fields = [
            {name for _, name, *_ in string.Formatter().parse(text) if name} for text in translations.values()
        ]
        assert fields[0] == fields[1]
    assert {f"relation_{name}" for name in RELATIONS if name not in PARTICLES} <= LABELS.keys()


def test_sample_is_served(tmp_path):
    with closing(Backend(Source(None), tmp_path / "decisions.tsv")) as backend:
        client = create_app(backend, HostPolicy()).test_client()
        assert "a sample of Aozora Bunko" in read_text(client.get("/"))
        assert "医師" in read_text(client.get("/word?q=医者"))
