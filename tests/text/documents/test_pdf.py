import pytest

from distsim.core.errors import DistsimError

FONT = (
    "<</Type/Font/Subtype/Type0/BaseFont/HeiseiMin-W3/Encoding/UniJIS-UCS2-H/DescendantFonts[<</Type/Font"
    "/Subtype/CIDFontType0/BaseFont/HeiseiMin-W3"
    "/CIDSystemInfo<</Registry(Adobe)/Ordering(Japan1)/Supplement 2>>"
    "/FontDescriptor<</Type/FontDescriptor/FontName/HeiseiMin-W3/Flags 6/Ascent 880/Descent -120"
    "/FontBBox[0 -120 1000 880]>>>>]>>"
)


def create_pdf(*pages, font=FONT):
    """Return a PDF whose `pages` are lists of (x, y, font size, text)."""
    page_references = " ".join(f"{4 + 2 * index} 0 R" for index in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{page_references}]>>",
        font,
    ]
    for page in pages:
        content = "\n".join(
            f"BT /F 1 Tf {size} 0 0 {size} {x} {y} Tm <{text.encode('utf-16-be').hex()}> Tj ET"
            for x, y, size, text in page
        )
        objects += [
            "<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources<</Font<</F 3 0 R>>>>"
            f"/Contents {len(objects) + 2} 0 R>>",
            f"<</Length {len(content)}>>stream\n{content}\nendstream",
        ]
    body = "".join(f"{number} 0 obj\n{value}\nendobj\n" for number, value in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF".encode()


def lay_out_lines(*lines):
    return [(50, 700 - 15 * index, 10, text) for index, text in enumerate(lines)]


def test_segments_are_numbered_by_page_and_split_at_headings(read_file):
    content = create_pdf(
        [(50, 750, 16, "猫の話"), *lay_out_lines("猫が", "鳴く。")], [], lay_out_lines("犬が走る。")
    )
    assert read_file("a.pdf", content) == [(1, "猫の話"), (1, "猫が\n鳴く。"), (3, "犬が走る。")]


def test_paragraph_continues_past_running_header_and_page_number(read_file):
    bodies = [lay_out_lines("鳥が飛ぶ。", "猫が"), lay_out_lines("鳴く。", "犬が走る。")]
    pages = [
        [(50, 800, 10, "動物の本"), *body, (290, 30, 10, f"－{number}－")]
        for number, body in enumerate(bodies, 1)
    ]
    assert read_file("a.pdf", create_pdf(*pages)) == [(1, "鳥が飛ぶ。\n猫が\n鳴く。"), (2, "犬が走る。")]


def test_body_text_that_repeats_on_every_page_is_kept(read_file):
    page = lay_out_lines("猫が鳴く", "犬が走る", "鳥が飛ぶ")
    text = "猫が鳴く\n犬が走る\n鳥が飛ぶ"
    assert read_file("a.pdf", create_pdf(page, page)) == [(1, text), (2, text)]


def test_page_count_is_limited(read_file):
    with pytest.raises(DistsimError, match="exceeds the limit of 20,000 pages"):
        read_file("a.pdf", create_pdf(*[[]] * 20_001))


def test_vertical_lines_are_read_right_to_left(read_file):
    lines = ["白い猫が庭で", "鳴く。犬が", "走る。"]
    page = [(500 - 15 * index, 700, 10, text) for index, text in enumerate(lines)]
    assert read_file("a.pdf", create_pdf(page, font=FONT.replace("UCS2-H", "UCS2-V"))) == [
        (1, "\n".join(lines))
    ]


def test_ruby_is_removed(read_file):
    page = [(50, 700, 10, "白い"), (70, 711, 5, "ねこ"), (70, 700, 10, "猫が鳴く。")]
    assert read_file("a.pdf", create_pdf(page)) == [(1, "白い猫が鳴く。")]


def test_table_columns_are_separate_and_letter_spacing_is_removed(read_file):
    page = [
        (50, 700, 10, "子"),
        (66, 700, 10, "猫が"),
        (200, 700, 10, "鳴く"),
        (50, 685, 10, "子犬"),
        (200, 685, 10, "走る"),
    ]
    assert read_file("a.pdf", create_pdf(page)) == [(1, "子猫が\n\n鳴く"), (1, "子犬\n\n走る")]


def test_wrapped_lines_give_the_triples_of_the_unwrapped_text(cli, tmp_path):
    text = "少年が公園で子犬を見つけた。母親は台所で野菜を切っている。先生が教室で生徒に問題を説明した。" * 2
    lines = [text[start : start + 11] for start in range(0, len(text), 11)]
    (tmp_path / "a.pdf").write_bytes(create_pdf(lay_out_lines(*lines[:4]), lay_out_lines(*lines[4:])))
    (tmp_path / "a.txt").write_text(text)
    actual = cli("extract", "a.pdf", "--threads", 1).stdout
    assert "子犬\tを\t見つける\t2\n" in actual
    assert actual == cli("extract", "a.txt", "--threads", 1).stdout


@pytest.mark.parametrize(
    ("content", "message"),
    [(create_pdf([]), "without a text layer"), (b"%PDF-1.4\n", "damaged")],
    ids=["scan", "damaged"],
)
def test_unreadable_pdf_is_refused(read_file, content, message):
    with pytest.raises(DistsimError, match=f"a.pdf is .*{message}"):
        read_file("a.pdf", content)
