import pytest

from distsim.core.errors import DistsimError


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<p><em>猫</em>が<a href='/犬'>鳴く</a>", ["猫が鳴く"]),
        ("猫が&#x9CF4;&#12367;&amp;&nbsp;&lt;b&gt;", ["猫が鳴く& <b>"]),
        ("<h1>猫が</h1>鳴く<div>犬が</div><hr>走る", ["猫が", "鳴く", "犬が", "走る"]),
        ("<table><tr><td>猫が<td>鳴く<tr><th>犬</table>", ["猫が", "鳴く", "犬"]),
        ("<ul><li>猫が<li>鳴く<ol><li>犬</ol></ul>", ["猫が", "鳴く", "犬"]),
        ("<ruby>猫<rp>(</rp><rt>ねこ</rt><rp>)</rp></ruby>が", ["猫が"]),
        ("<ruby><rb>子<rt>こ<rb>猫<rp>(<rt>ねこ<rp>)</ruby>が", ["子猫が"]),
        ("<head><title>題</title><style>p{}</style>猫", ["猫"]),
        ("猫<script>if (a<b) write('<p>犬</p>')</script>が<!-- 犬 -->鳴く", ["猫が鳴く"]),
        ("<noscript><p>犬</noscript><template><p>犬</template><svg><text>犬</svg>猫", ["猫"]),
        ("<div hidden><div>犬</div>犬</div>猫", ["猫"]),
        ("<p hidden>犬<p>猫<ul><li style='DISPLAY : none'>犬<li>鳥</ul>", ["猫", "鳥"]),
        ("<body style='display:none'><p hidden=until-found>猫", ["猫"]),
        ("<img hidden alt=犬>猫<input type=hidden value=犬>が", ["猫が"]),
        ("猫<sup><a href=#n>[1]</a></sup>が10m<sup>2</sup>", ["猫が10m2"]),
        ("<script src='a.js'/>猫</span></html>が", ["猫が"]),
        ("<b>Visual</b>  <b>Studio</b>を使う", ["Visual Studioを使う"]),
        ("猫が</p>鳴く", ["猫が", "鳴く"]),
        ("<font>" * 5000 + "猫", ["猫"]),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) else "",
)
def test_only_visible_text_is_read(read_file, markup, expected):
    assert [text for _, text in read_file("a.html", markup)] == expected


def test_segments_keep_source_lines(read_files):
    markup = (
        "<!doctype html>\n<p>\n  猫が\n  <a\nhref=x>鳴く</a>\n</p>\n"
        "<p>犬が<br>\n走る</p>\n<p>鳥が<br>飛ぶ</p><pre>\n一\n二</pre>"
    )
    assert read_files({"a.htm": markup})["a.htm"] == [
        (3, "猫が\n\n鳴く", "paragraph"),
        (7, "犬が\n走る", "lines"),
        (9, "鳥が\n飛ぶ", "cell"),
        (10, "一\n二", "lines"),
    ]


def test_two_line_breaks_end_a_paragraph(read_file):
    assert read_file("a.html", "猫が<br><br>鳴く<br>\n<br>犬") == [(1, "猫が"), (1, "鳴く"), (2, "犬")]


@pytest.mark.parametrize(
    ("declaration", "actual_encoding", "option"),
    [
        ('<meta charset="Shift_JIS">', "cp932", "utf-8"),
        ("<META http-equiv=Content-Type content='text/html; charset=x-sjis'>", "cp932", "utf-8"),
        ('<?xml version="1.0" encoding="EUC-JP"?>', "euc-jp", "cp932"),
        ("<meta charset=iso-2022-jp>", "iso-2022-jp", "utf-8"),
        ("<meta charset=shift_jis>", "utf-8", "utf-8"),
        ("<meta charset=utf-8>", "utf-8-sig", "cp932"),
        ("<meta charset=utf-8>", "cp932", "cp932"),
        ("<meta charset=utf-8>", "utf-16", "utf-16"),
        ("<meta charset=unknown>", "euc-jp", "euc-jp"),
    ],
)
def test_declared_encoding_is_used(read_file, declaration, actual_encoding, option):
    content = f"{declaration}\r\n<p>猫が鳴く".encode(actual_encoding)
    assert read_file("a.html", content, encoding=option) == [(2, "猫が鳴く")]


def test_undecodable_bytes_are_reported_with_their_line(read_file):
    with pytest.raises(DistsimError, match=r"a\.html, line 3, is not UTF-8"):
        read_file("a.html", "<p>猫\n\n".encode() + b"\xff")
