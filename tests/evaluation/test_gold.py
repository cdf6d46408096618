"""Reading gold files as people save them."""

import gzip
import unicodedata

import pytest

from distsim.core.errors import DistsimError
from distsim.evaluation.gold import read_gold

GROUPS = [("1", "犬", None), ("1", "猫", None), ("2", "パン", None), ("2", "New York", None)]
RATINGS = [("犬", "猫", 7.5), ("パン", "犬", 0.0)]
SHEET = [("犬", "猫", 2), ("パン", "犬", None), ("犬", "子犬", 3)]
GROUPS_TSV = "1\t犬\n1\t猫\n2\tパン\n2\tNew York\n"


@pytest.fixture
def read_text(tmp_path):
    def read(text, file_encoding="utf-8", encoding="utf-8"):
        (tmp_path / "gold").write_bytes(text.encode(file_encoding))
        gold = read_gold(str(tmp_path / "gold"), encoding)
        return gold.kind, gold.entries

    return read


@pytest.mark.parametrize(
    "text",
    [
        GROUPS_TSV,
        "\ufeff" + GROUPS_TSV.replace("\n", "\r\n"),
        GROUPS_TSV.replace("\n", "\r").rstrip(),
        unicodedata.normalize("NFD", GROUPS_TSV),
        GROUPS_TSV.replace("\t", ",").replace("\n", ",,\n,,,\n"),
        GROUPS_TSV.replace("\t", " ;\u3000"),
        GROUPS_TSV.replace("1", "１", 1),
        "# made by hand, in May\n#\n" + GROUPS_TSV,
        "Synonyms, second draft\n\nGroup ID\tWord\n" + GROUPS_TSV,
        "group\tword\n1\t犬\n1\t猫\n\ufeffgroup\tword\n2\tパン\n2\tNew York\n",
        'メモ,単語,グループ\n,犬,1\n"two\nlines",猫,1\n,パン,2\n,New York,2\n',
    ],
)
def test_groups_are_read_in_any_layout(read_text, text):
    assert read_text(text) == ("groups", GROUPS)


@pytest.mark.parametrize(
    "text",
    [
        "犬\t猫\t7.5\nパン\t犬\t0\n",
        "犬\u3000猫  ７．５\n パン 犬 ０\n",
        "犬;猫;7,5\nパン;犬;0,0\n",
        "犬\t猫\t7,5\nパン\t犬\t0e0\n",
        'pairID,word1,word2,POS,similarity\np1,犬,猫,N,"7,5"\np2,パン,犬,N,.0\n',
    ],
)
def test_ratings_are_read_in_any_layout(read_text, text):
    assert read_text(text) == ("ratings", RATINGS)


@pytest.mark.parametrize(
    "text",
    [
        "word_a,word_b,judgement\n犬,猫,2\nパン,犬,\n犬,子犬,3,a note\n",
        "rank\tword_a\tword_b\tscore\tshared\t判定\n1\t犬\t猫\t.5\t3\t２\n2\tパン\t犬\t.4\t3\n3\t犬\t子犬\t.3\t3\t③\n",
        "1,犬,猫,0.5,3,2.0\n2,パン,犬,0.4,3,\n3,犬,子犬,0.3,3,3\n",
    ],
)
def test_sheets_are_read_in_any_layout(read_text, text):
    assert read_text(text) == ("sheet", SHEET)


def test_a_sheet_without_a_header_may_be_mostly_empty(read_text):
    assert read_text("1,a,b,0.5,3,1\n2,a,c,0.4,3,\n3,a,d,0.3,3,\n")[1][:2] == [
        ("a", "b", 1),
        ("a", "c", None),
    ]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('g,"1,000円"\ng,"5""盤"\ng,\'=1+1\ng,\'tis\n', ["1,000円", '5"盤', "=1+1", "'tis"]),
        ('#1\t"1,000円"\n#1\t"盤\n#1\t\'＠印\n#1\t#tag\n', ["1,000円", '"盤', "＠印", "#tag"]),
    ],
)
def test_quotes_and_the_formula_guard_are_not_part_of_a_word(read_text, text, words):
    assert [word for _, word, _ in read_text(text)[1]] == words


@pytest.mark.parametrize("encoding", ["cp932", "euc-jp", "utf-16"])
def test_legacy_encoding_requires_the_option(read_text, encoding):
    assert read_text(GROUPS_TSV, encoding, encoding) == ("groups", GROUPS)
    with pytest.raises(DistsimError, match="--encoding"):
        read_text(GROUPS_TSV, encoding)


def test_compressed_file_is_read(tmp_path):
    (tmp_path / "gold.gz").write_bytes(gzip.compress(GROUPS_TSV.encode()))
    assert read_gold(str(tmp_path / "gold.gz"), "utf-8").entries == GROUPS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n", "is empty"),
        ("group,word\n", "no rows"),
        ("犬\n猫\n", "line 1: these are not the columns"),
        ("word_a,word_b\n犬,猫\n犬,馬\n", "line 1: these are not the columns"),
        ("犬\tg1\n猫\tg1\n", "no group of two words"),
        ("Title\n" + GROUPS_TSV, "line 1: the word is missing.*header group, word"),
        (GROUPS_TSV + "\n\t馬\n", "line 6: the group is missing"),
        (GROUPS_TSV * 100 + "3\t馬\t牛\n", "line 401: expected 2 fields, found 3"),
        ('group,word\n1,"a\nb"\n1,"犬\n1,猫\n', "line 4: .*quotation marks"),
        ("a,b,5.5\na,c,6.5\na,d,7,5\n", "line 3: expected 3 fields, found 4"),
        ("a,b,5.5\na,c,nan\n", "line 2: the rating must be a number"),
        ("a,b,5.5\na,c,6\na,d,\n", "line 3: the rating is missing"),
        ("a,b,1\na,c,4\n", "ratings or judgements"),
        ("word1,word2,mean,score\na,b,1,2\n", "line 1: mean and score could each be the rating"),
        ("rank,word_a,word_b,score,shared\n1,a,b,0.5,3\n", "distsim's own scores"),
        ("word_a,word_b,judgement\na,b,\n", "no judgement yet"),
        ("word_a,word_b,judgement\na,b,1\na,c,5\n", "line 3: the judgement must be .* not '5'"),
        ("word_a,word_b,judgement\na,b,○\n", "line 2: the judgement must be"),
        pytest.param("g\t" + "犬" * 100_000, "line 1.*limit", id="long line"),
        ("犬 が 走る 3\n", "holds counts"),
        ("id,noun,particle,verb\n1,犬,が,走る\n1,猫,が,走る\n", "holds counts"),
    ],
)
def test_invalid_file_is_rejected_with_the_cause(read_text, text, message):
    with pytest.raises(DistsimError, match=message):
        read_text(text)
