"""The review queue: its page, its JSON, recording and undoing decisions, and the exports."""

from concurrent.futures import Future
from typing import Any, cast

from flask import Blueprint, abort, jsonify, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from distsim.synonyms.decisions import Decision, Pair, make_pair, read_decisions, record_decisions
from distsim.synonyms.exports import export_decisions
from distsim.synonyms.formats import FILE_NAMES
from distsim.web import api, lookups, pages
from distsim.web.backend import get_backend
from distsim.web.parameters import get_choice, get_number, get_options, get_text

_UNDO_DEPTH = 30
_MAX_SKIPPED = 1_000_000
_TOP_CANDIDATES = 200
_CANDIDATE_BATCH_SIZE = 5000
_EXAMPLE_COUNT = 3

blueprint = Blueprint("review", __name__)


def _list_candidates(
    decisions: dict[Pair, Decision], minimum_count: int, timeout: float
) -> lookups.Table | None:
    """Return at least `minimum_count` undecided candidates if there are, or None while the job runs."""
    # The list is requested in batches, decided pairs included, so that a decision does not invalidate it.
    top = ((len(decisions) + minimum_count) // _CANDIDATE_BATCH_SIZE + 1) * _CANDIDATE_BATCH_SIZE
    options = frozendict(decisions=None, top=top)
    table = get_backend().review_jobs.run(lookups.fetch_table, "review_list", (), options, timeout=timeout)
    if table is None:
        return None
    rows = (row for row in table.rows if make_pair(row["word_a"], row["word_b"]) not in decisions)
    return lookups.Table(
        [row | {"rank": rank} for rank, row in enumerate(rows, 1)], table.settings, table.notices
    )


def _get_skipped_count() -> int:
    return get_number("skip", int, 0, _MAX_SKIPPED) or 0


def _submit_evidence(candidate: lookups.Record) -> list[Future[Any]]:
    """Start the lookups of the candidate's comparison and of each word's sentences."""
    pool, words = get_backend().lookups, (candidate["word_a"], candidate["word_b"])
    return [
        pool.submit(lookups.fetch_comparison, *words, frozendict(pos="noun")),
        *(pool.submit(lookups.fetch_examples, word, None, frozendict(top=_EXAMPLE_COUNT)) for word in words),
    ]


@blueprint.get("/review")
def show_review() -> ResponseReturnValue:
    path, skipped_count = get_backend().decisions_path, _get_skipped_count()
    decisions = read_decisions(path, missing_ok=True)
    table = _list_candidates(decisions, skipped_count + 2, pages.JOB_TIMEOUT_SECONDS)
    # The evidence of the second candidate is computed while the user reads the first.
    candidates = table.rows[skipped_count : skipped_count + 2] if table else []
    evidence = list(map(_submit_evidence, candidates))
    last_pair = make_pair(*session["history"][-1][:2]) if session.get("history") else None
    page = render_template(
        "review.html",
        table=table,
        candidate=candidates[0] if candidates else None,
        evidence=[future.result() for future in evidence[0]] if evidence else None,
        skipped_count=skipped_count,
        decisions=decisions,
        last_pair=last_pair,
        path=path,
        formats=FILE_NAMES,
    )
    return page, 200 if table else 202, {"Cache-Control": "no-store"}


@blueprint.post("/review")
@blueprint.post("/api/review")
def record_decision() -> ResponseReturnValue:
    pair, skipped_count = make_pair(get_text("a"), get_text("b")), _get_skipped_count()
    decision = cast(Decision, get_choice("decision", ("accept", "reject"), required=True))
    previous = record_decisions(get_backend().decisions_path, {pair: decision})[pair]
    if request.path.startswith("/api/"):
        return jsonify(word_a=pair[0], word_b=pair[1], decision=decision, previous=previous)
    session["history"] = [*session.get("history", []), [*pair, previous, skipped_count]][-_UNDO_DEPTH:]
    return redirect(url_for(".show_review", skip=skipped_count or None), 303)


@blueprint.post("/review/undo")
def undo_decision() -> ResponseReturnValue:
    if not session.get("history"):
        abort(409, "There is no decision to undo. Edit the decisions file to change an earlier one.")
    *history, (word_a, word_b, previous, skipped_count) = session["history"]
    record_decisions(get_backend().decisions_path, {make_pair(word_a, word_b): previous})
    session["history"] = history
    return redirect(url_for(".show_review", skip=skipped_count or None), 303)


@blueprint.get("/api/review")
def get_candidates() -> ResponseReturnValue:
    top = get_options("top", top=_TOP_CANDIDATES)["top"]
    decisions = read_decisions(get_backend().decisions_path, missing_ok=True)
    table = _list_candidates(decisions, top, api.JOB_TIMEOUT_SECONDS)
    return jsonify(vars(table) | {"rows": table.rows[:top]}) if table else api.report_running_job()


@blueprint.get(f"/api/export/<any({', '.join(map(repr, map(str, FILE_NAMES)))}):synonym_format>")
def get_export(synonym_format: Any) -> ResponseReturnValue:
    content = export_decisions(get_backend().decisions_path, synonym_format)
    return api.send_download(content.encode(), FILE_NAMES[synonym_format], "text/plain")
