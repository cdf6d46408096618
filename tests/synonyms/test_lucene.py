"""Exports in real Lucene with Kuromoji, under the analyzer settings that the manual shows."""

import json
import os
import re
import shutil
import subprocess
from collections import defaultdict
from pathlib import Path
from xml.etree import ElementTree

import pytest

import distsim
from distsim.synonyms.decisions import record_decisions
from distsim.synonyms.exports import export_decisions
from support.processes import ROOT, require_program
from support.synonym_files import parse_solr

MANUAL = (ROOT / "docs/synonyms.md").read_text()
FIELD_TYPE = re.search(r"```xml\n(.*?)```", MANUAL, re.S)[1]

# Compounds, stop words, Solr's syntax, symbols that do yield a token, and differences in case and width.
PAIRS = [
    ("関西国際空港", "関空"),
    ("携帯電話", "ケータイ"),
    ("こと", "事柄"),
    ("自動車", "クルマ"),
    ("クルマ", "車両"),
    ("1,000円", "千円"),
    ("#tag", "a=>b"),
    ("C:\\", "ドライブ"),
    ("New York", "ニューヨーク"),
    ("ＰＣ", "ﾊﾟｿｺﾝ"),
    ("🐕", "犬"),
    ("①", "丸数字"),
    ("々", "踊り字"),
]
TOKENLESS_PAIRS = [("℃", "摂氏"), ("……", "沈黙")]


def convert_to_rules(format, text):
    """Return the Solr rules that the engine passes to Lucene's parser."""
    if format == "elasticsearch":
        return "".join(rule["synonyms"] + "\n" for rule in json.loads(text)["synonyms_set"])
    if format == "synonym-map":
        lists = (
            [re.sub(r"\W", r"\\\g<0>", word) for word in [key, *words]]
            for key, words in json.loads(text).items()
        )
        return "".join(f"{key} => {', '.join(words)}\n" for key, *words in lists)
    return text


@pytest.fixture
def search_lucene(tmp_path):
    """Return a function from {name: rules} to {name: {word: the words that a search for it finds}}."""
    jar_directory = Path(os.environ.get("LUCENE_DIRECTORY", "/usr/share/java"))
    names = ("core", "analyzers-common", "analyzers-kuromoji")
    jars = [next(jar_directory.glob(f"lucene-{name}-8*.jar"), None) for name in names]
    require_program(
        all(jars) and shutil.which("javac"), "requires a JDK and Lucene 8 (Debian: liblucene8-java)"
    )

    def search_words(rule_sets):
        for name, rules in rule_sets.items():
            (tmp_path / name).mkdir()
            words = {term for word, targets in parse_solr(rules).items() for term in (word, *targets)}
            (tmp_path / name / "field-type.xml").write_text(FIELD_TYPE)
            (tmp_path / name / "synonyms.txt").write_text(rules)
            (tmp_path / name / "words.txt").write_text("\n".join(words))
        source = Path(__file__).with_name("SynonymSearch.java")
        command = [
            "java",
            "-XX:TieredStopAtLevel=1",
            "-cp",
            os.pathsep.join(map(str, jars)),
            source,
            *rule_sets,
        ]
        subprocess.run(command, cwd=tmp_path, check=True, timeout=300)
        hits = {name: defaultdict(set) for name in rule_sets}
        for name in rule_sets:
            for line in (tmp_path / name / "hits.tsv").read_text().splitlines():
                word, hit = line.split("\t")
                hits[name][word].add(hit)
        return hits

    return search_words


def test_search_finds_exactly_the_accepted_synonyms(search_lucene, tmp_path):
    path = tmp_path / "decisions.tsv"
    record_decisions(path, dict.fromkeys([*PAIRS, *TOKENLESS_PAIRS], "accept"))
    expected = defaultdict(set)
    for pair in PAIRS:
        for word in pair:
            expected[word].update(pair)
    formats = ("solr", "elasticsearch", "synonym-map")
    actual = search_lucene(
        {format: convert_to_rules(format, export_decisions(path, format)) for format in formats}
    )
    assert actual == dict.fromkeys(formats, expected)


def test_every_rule_of_the_sample_loads_and_matches(search_lucene):
    with distsim.open(distsim.SAMPLE) as corpus:
        rules = corpus.export_synonyms("solr", top=1)
    hits, expansions = search_lucene({"sample": rules})["sample"], parse_solr(rules)
    assert len(expansions) > 5000
    assert [word for word, targets in expansions.items() if not hits[word] >= {word, *targets}] == []


def test_elasticsearch_settings_use_the_tested_tokenizer():
    analysis = json.loads(re.search(r"```json\n(.*?)```", MANUAL, re.S)[1])["settings"]["analysis"]
    tested = ElementTree.fromstring(FIELD_TYPE).find("analyzer/tokenizer").attrib
    assert analysis["tokenizer"]["ja"] == {
        "type": "kuromoji_tokenizer",
        "mode": tested["mode"],
        "discard_compound_token": json.loads(tested["discardCompoundToken"]),
    }
