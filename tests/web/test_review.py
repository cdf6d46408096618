import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from distsim.synonyms.decisions import read_decisions
from distsim.synonyms.formats import FILE_NAMES


def get_pair(response):
    return tuple(re.findall(r'type="hidden" name="[ab]" value="(.*)"', response.text))


def post_decision(client, pair, decision, path="/review"):
    form = {"a": pair[0], "b": pair[1], "decision": decision}
    return client.post(path, data=form, headers={"Origin": "http://localhost"}, follow_redirects=True)


def test_queue_equals_review_list_after_a_decision(client, cli, built_database, decisions_path):
    first = get_pair(client.get("/review"))
    response = post_decision(client, first, "accept")
    assert read_decisions(decisions_path) == {first: "accept"}
    assert f"<b>Accepted</b> and saved: {first[0]} / {first[1]}" in response.text
    expected = [
        row[:3] for row in cli("review", "list", "--db", built_database, "--decisions", decisions_path).rows
    ]
    assert list(get_pair(response)) == expected[0][1:]
    assert list(get_pair(client.get("/review?skip=1"))) == expected[1][1:]
    rows = client.get("/api/review").json["rows"]
    assert [[str(row["rank"]), row["word_a"], row["word_b"]] for row in rows] == expected


def test_undo_restores_each_previous_decision(client, decisions_path):
    pair = get_pair(client.get("/review"))
    post_decision(client, pair, "accept")
    post_decision(client, pair, "reject")
    client.post("/review/undo")
    assert read_decisions(decisions_path) == {pair: "accept"}
    assert get_pair(client.post("/review/undo", follow_redirects=True)) == pair
    assert read_decisions(decisions_path) == {}
    assert client.post("/review/undo").status_code == 409


def test_concurrent_decisions_and_manual_edits_are_all_kept(client, decisions_path):
    decisions_path.write_text("word_a\tword_b\tdecision\n犬\t猫\treject\n")
    pairs = [(f"a{index}", f"b{index}") for index in range(10)]
    with ThreadPoolExecutor(10) as executor:
        for pair in pairs:
            executor.submit(post_decision, client.application.test_client(), pair, "accept", "/api/review")
    assert read_decisions(decisions_path) == {("犬", "猫"): "reject", **dict.fromkeys(pairs, "accept")}


def test_failed_write_is_not_confirmed(client, built_backend, monkeypatch, tmp_path):
    monkeypatch.setattr(built_backend, "decisions_path", tmp_path / "missing" / "decisions.tsv")
    response = post_decision(client, ("鳩", "鶴"), "accept")
    assert response.status_code == 400
    assert "its directory does not exist" in response.text


@pytest.mark.parametrize(
    ("pair", "decision"), [(("鶴", "鶴"), "accept"), (("鶴", "鳩"), "maybe"), (("鶴", ""), "accept")]
)
def test_invalid_decision_is_refused(client, decisions_path, pair, decision):
    assert post_decision(client, pair, decision).status_code == 400
    assert not decisions_path.exists()


@pytest.mark.parametrize("synonym_format", FILE_NAMES)
def test_export_equals_that_of_the_command(client, cli, decisions_path, synonym_format):
    post_decision(client, ("カラス", "烏"), "accept", "/api/review")
    expected = cli("export", synonym_format, "--decisions", decisions_path, "--output", "-").stdout
    assert "カラス" in expected
    assert client.get(f"/api/export/{synonym_format}").text == expected


def test_end_of_the_queue_offers_the_skipped_pairs(client):
    assert "Return to the skipped pairs" in client.get("/review?skip=999").text
