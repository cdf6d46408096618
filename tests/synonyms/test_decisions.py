"""`distsim review record`, and the decisions file."""

import os
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import distsim
from distsim.synonyms import decisions
from distsim.synonyms.decisions import lock_file, make_pair, read_decisions, record_decisions
from support.processes import run_process

DECISIONS = Path("decisions.tsv")
HEADER = "word_a\tword_b\tdecision\n"
SHEET = (
    "rank,word_a,word_b,confidence,evidence,decision\n"
    "1,車,自動車,0.9,shared kanji; never coordinated,y\n"
    "2,右,左,0.5,coordinated 9 times,n\n"
    "3,朝,昼,0.4,coordinated once,\n"
    "4,バス,乗合,0.3,never coordinated,y\n"
)
RECORDED = f"{HEADER}バス\t乗合\taccept\n右\t左\treject\n自動車\t車\taccept\n"


@pytest.fixture
def record(cli):
    def record_text(text, *flags, encoding="utf-8"):
        Path("sheet.csv").write_bytes(text.encode(encoding, "replace"))
        return cli("review", "record", "sheet.csv", *flags)

    return record_text


@pytest.mark.parametrize(
    "text",
    [
        SHEET,
        "\ufeff" + SHEET.replace("\n", ",,\r\n") + ",,,,,,,\r\n",
        SHEET.replace(",", "\t"),
        SHEET.replace(";", "").replace(",", ";").replace(".", ","),
        unicodedata.normalize("NFD", SHEET),
        "Synonyms, first round\n\n" + SHEET,
        SHEET.partition("\n")[2],
        SHEET.partition("\n")[2].replace("coordinated", "a; coordinated"),
        SHEET + SHEET,
        'Decision,メモ,Word B,Word A\naccept,"two\nlines",車,自動車\nreject,,右,左\naccept,,乗合,バス\n',
        "車 自動車 1\n右\u3000左\u30000\nバス 乗合 1\n",
        *(
            SHEET.replace(",y", f",{yes}").replace(",n\n", f",{no}\n")
            for yes, no in ["○×", "〇✕", "ＹＮ", "１０"]
        ),
        SHEET.replace(",y", ", Accept ").replace(",n\n", ",FALSE\n"),
    ],
)
def test_sheet_is_recorded_in_any_layout(record, text):
    assert record(text).status == 0
    assert DECISIONS.read_text() == RECORDED


def test_cp932_sheet_requires_the_encoding_option(record):
    assert "--encoding" in record(SHEET, encoding="cp932").stderr
    assert record(SHEET.replace(",y", ",○"), "--encoding", "cp932", encoding="cp932").status == 0
    assert DECISIONS.read_text() == RECORDED


def test_character_lost_in_cp932_is_an_error(record):
    result = record(SHEET.replace("乗合", "𠮷田"), "--encoding", "cp932", encoding="cp932")
    assert result.status == 1 and "sheet.csv, line 5: ? in バス / ?田" in result.stderr


def test_decisions_file_must_be_utf8_tsv(record):
    assert "Pass a .tsv file to --decisions" in record(SHEET, "--decisions", "sheet.csv").stderr
    DECISIONS.write_bytes(RECORDED.encode("cp932"))
    assert "Save the decisions file as UTF-8" in record(SHEET).stderr


def test_workbook_is_recorded(cli):
    workbook = openpyxl.Workbook()
    for row in [
        HEADER.split(),
        ["車", "自動車", 1],
        ["右", "左", False],
        ["朝", "昼"],
        ["バス", "乗合", "○"],
    ]:
        workbook.active.append(row)
    workbook.save("sheet.xlsx")
    assert distsim.review_record("sheet.xlsx") == 3
    assert DECISIONS.read_text() == RECORDED


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (
            "5,犬,猫,0.1,none,maybe",
            "line 6: the decision must be accept or reject (y/n, 1/0, ○/×) or empty, not 'm",
        ),
        ("5,犬,猫,0.1,none,,y", "line 6: the decision is to the right of the decision column"),
        ("5,,猫,0.1,none,y", "line 6: word_a is empty"),
        ("5,猫,猫,0.1,none,y", "line 6: word_a and word_b are the same word: 猫"),
        ('5,"犬\n小屋",猫,0.1,none,y', "line 6: word_a has a control character"),
        ("5,左,右,0.1,none,y", "line 6: 右 / 左 is accepted here, but rejected on line 3"),
    ],
)
def test_invalid_row_is_reported_and_nothing_is_recorded(record, row, message):
    result = record(f"{SHEET}{row}\n")
    assert result.status == 1 and f"sheet.csv, {message}" in result.stderr
    assert not DECISIONS.exists()


def test_later_sheet_changes_decisions_but_an_empty_cell_does_not(record):
    record(SHEET)
    result = record("word_a,word_b,decision\n乗合,バス,n\n右,左,\n本,書籍,y\n車,自動車,y\n")
    assert result.stderr == (
        "Recorded 3 decisions in decisions.tsv: 2 accepted and 1 rejected; 1 new and 1 changed. "
        "1 pair left undecided.\n"
    )
    assert (
        DECISIONS.read_text()
        == f"{HEADER}バス\t乗合\treject\n右\t左\treject\n書籍\t本\taccept\n自動車\t車\taccept\n"
    )


def test_comments_and_notes_in_the_decisions_file_are_kept(record):
    DECISIONS.write_text(
        "# Shop search\nword_a\tword_b\tdecision\twhy\n"
        "# Ask sales\n車\t自動車\tn\ttoo broad\n犬\t狗\t\tlater\n"
    )
    record("word_a,word_b,decision\n車,自動車,y\n右,左,n\n")
    assert DECISIONS.read_text() == (
        "# Shop search\nword_a\tword_b\tdecision\twhy\n右\t左\treject\n犬\t狗\t\tlater\n"
        "# Ask sales\n自動車\t車\taccept\ttoo broad\n"
    )


def test_invalid_decisions_file_is_not_replaced(record):
    text = f"{HEADER}<<<<<<< HEAD\n犬\t狗\taccept\n"
    DECISIONS.write_text(text)
    assert "decisions.tsv, line 2: word_b is empty" in record(SHEET).stderr
    assert DECISIONS.read_text() == text


@given(st.lists(st.text("'\"=#,; \\a犬", min_size=1, max_size=4), min_size=2, max_size=6))
def test_any_word_reads_back_unchanged(tmp_path, texts):
    path = tmp_path / "decisions.tsv"
    path.unlink(missing_ok=True)
    words = {text.strip() for text in texts if not f"{text.strip()} ".startswith(("# ", " "))}
    expected = {make_pair(word, "語"): "accept" for word in words}
    record_decisions(path, expected)
    assert read_decisions(path) == expected


def test_recording_the_returned_decisions_undoes_a_change(record):
    record(SHEET)
    previous = record_decisions(
        DECISIONS, {("左", "右"): "accept", ("本", "書籍"): "accept", ("車", "自動車"): None}
    )
    assert previous == {("右", "左"): "reject", ("書籍", "本"): None, ("自動車", "車"): "accept"}
    record_decisions(DECISIONS, previous)
    assert DECISIONS.read_text() == RECORDED


def test_concurrent_threads_and_processes_lose_no_decision(cli):
    def record_pairs(writer):
        if writer < 2:
            Path(f"{writer}.tsv").write_text(f"語{writer}\t言葉\ty\n")
            assert run_process("review", "record", f"{writer}.tsv").returncode == 0
        else:
            record_decisions(DECISIONS, {(f"語{writer}", "言葉"): "accept"})

    with ThreadPoolExecutor(8) as executor:
        list(executor.map(record_pairs, range(60)))
    assert read_decisions(DECISIONS) == {("言葉", f"語{writer}"): "accept" for writer in range(60)}


def test_lock_timeout_is_reported(record, monkeypatch):
    monkeypatch.setattr(decisions, "LOCK_TIMEOUT", 0)
    with ThreadPoolExecutor(1) as executor, lock_file(DECISIONS):
        error = executor.submit(record_decisions, DECISIONS, {("本", "書籍"): "accept"}).exception()
    assert str(error) == "Another process has locked decisions.tsv for 0 s. Try again."


def test_failed_write_leaves_the_file_unchanged(record, monkeypatch):
    def raise_disk_full(_descriptor):
        raise OSError(28, "No space left on device")

    record(SHEET)
    monkeypatch.setattr(os, "fsync", raise_disk_full)
    assert "Cannot write decisions.tsv: No space left" in record("本,書籍,y\n").stderr
    assert DECISIONS.read_text() == RECORDED
    assert sorted(os.listdir()) == [".decisions.tsv.lock", "decisions.tsv", "sheet.csv"]
