import pytest

from distsim.text.documents.aozora import blank_metadata_lines, strip_markup


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("白い｜子犬《こいぬ》が走《はし》る", "白い子犬が走る"),
        ("［＃２字下げ］犬［＃「犬」に傍点］が", "犬が"),
        ("※［＃「てへん＋劣」、第3水準1-84-77］ぐ", "挘ぐ"),
        ("※［＃「魚＋師」、U+9C24、12-3］を", "鰤を"),
        ("※［＃「不明」、12-3］を※［＃改行、U+000A］", "〓を〓"),
        ("犬［＃「※［＃「魚＋師」、U+9C24、12-3］」に傍点］が", "犬が"),
        ("※［＃始め二重山括弧、1-1-52］犬※［＃終わり二重山括弧、1-1-53］", "《犬》"),
        ("いろ／＼な", "いろいろな"),
        ("人はそれ／″＼に", "人はそれぞれに"),
        ("二人はかわる／″＼", "二人はかわるがわる"),
        ("実にかえす／゛＼も", "実にかえすがえすも"),
        ("散《ち》り／″＼になる", "散り散りになる"),
        ("その時／″＼の", "その時々の"),
        ("雨がぽつり／＼と", "雨がぽつりぽつりと"),
        ("石を一つ／＼", "石を一つ一つ"),
        ("ちょい〳〵、こわ〴〵", "ちょいちょい、こわごわ"),
        ("鐘がヂャラヅ／＼", "鐘がヂャラヅヂャラヅ"),
        ("「／＼」", "「」"),
    ],
)
def test_markup_is_stripped(text, expected):
    assert strip_markup(text) == expected


LEGEND = "----------\n【テキスト中に現れる記号について】\n\n《》：ルビ\n（例）犬が走る\n----------\n"
COLOPHON_END = "入力：森\nこのファイルは、インターネットの図書館、青空文庫で作られました。\n"
BODY = "本文です。\n\n底本を見ると、続きがある。\n"


@pytest.mark.parametrize("header", ["犬が走る\n作者\n\n", "題。\n副題がある。\n作者\n\n", "\n題\n作者\n\n\n"])
@pytest.mark.parametrize("legend", ["", LEGEND])
@pytest.mark.parametrize(
    "colophon", ["底本：「犬」\n", "底本・初出：「犬」\n", "底本の親本:犬\n", "［＃本文終わり］\n"]
)
def test_only_the_body_of_concatenated_works_is_kept(header, legend, colophon):
    opening, closing = header + legend, colophon + COLOPHON_END
    lines = ((opening + BODY + closing) * 2).splitlines(keepends=True)
    expected = ("\n" * opening.count("\n") + BODY + "\n" * closing.count("\n")) * 2
    assert "".join(blank_metadata_lines(lines)) == expected


@pytest.mark.parametrize("header", ["題\n作者\n副題がある。\n\n", "題\n\n作者\n\n", "題\n作者\n"])
def test_everything_before_the_legend_is_header(header):
    lines = (header + LEGEND + BODY).splitlines(keepends=True)
    assert "".join(blank_metadata_lines(lines)).lstrip() == BODY


@pytest.mark.parametrize(
    "excerpt",
    [
        "犬が走る。\n猫が鳴く。\n\n鳥が飛ぶ。\n",
        "犬が走る。\n\n鳥が飛ぶ。\n",
        "「犬が走る」\n\n鳥が飛ぶ。\n",
        "一\n　犬が走る。\n二\n\n鳥が飛ぶ。\n",
        "犬が走る。\n-----\n猫が鳴く。\n-----\n",
        "犬が走る",
    ],
)
def test_excerpt_without_a_header_is_kept(excerpt):
    assert "".join(blank_metadata_lines(excerpt.splitlines(keepends=True))) == excerpt


def test_xhtml_edition_is_read_without_its_metadata(read_file):
    markup = (
        '<div class="metadata"><h1>題</h1></div><div class="main_text">猫<span class="notes">注</span>が'
        'そろ／＼鳴く</div><div class="bibliographical_information">底本：「犬」</div>'
    )
    assert read_file("a.html", markup, aozora=True) == [(1, "猫がそろそろ鳴く")]


def test_markup_is_stripped_from_records(read_file):
    assert read_file("a.jsonl", '{"text": "猫《ねこ》が鳴く"}', aozora=True) == [(1, "猫が鳴く")]
