"""The routes under /api: the commands' tables as JSON or CSV, the data of the other views, and downloads."""

from io import BytesIO

from flask import Blueprint, Response, jsonify, send_file
from flask.typing import ResponseReturnValue

from distsim.web import lookups
from distsim.web.backend import get_backend
from distsim.web.parameters import (
    QueryOptions,
    get_comparison_arguments,
    get_example_options,
    get_options,
    get_pair_options,
    get_text,
)
from distsim.web.suggestions import PrefixIndex

JOB_TIMEOUT_SECONDS = 30
_TABLE_NAME = "<any(similar, senses, profile, compare, examples, stats, pairs):name>"

blueprint = Blueprint("api", __name__, url_prefix="/api")


def _get_query(name: str) -> tuple[str, tuple[str | None, ...], QueryOptions]:
    """Return the API method, the words and the options of the requested table."""
    match name:
        case "stats":
            return name, (), get_options()
        case "pairs":
            return "query", (), get_pair_options()
        case "compare":
            word_a, word_b, options = get_comparison_arguments()
            return name, (word_a, word_b), options
        case "examples":
            return name, (get_text("q"), get_text("collocate", required=False) or None), get_example_options()
        case _:
            return name, (get_text("q"),), get_options("pos", "top")


def send_download(content: bytes, file_name: str, mimetype: str) -> Response:
    return send_file(BytesIO(content), mimetype, as_attachment=True, download_name=file_name)


def report_running_job() -> ResponseReturnValue:
    return jsonify(status="running"), 202, {"Retry-After": "1", "Refresh": "1"}


def _create_file_name(name: str, words: tuple[str | None, ...], extension: str) -> str:
    stems = ["".join(filter(str.isalnum, word))[:40] for word in words if word]
    return f"{'-'.join([name, *filter(None, stems)])}.{extension}"


@blueprint.get(f"/{_TABLE_NAME}")
@blueprint.get(f"/{_TABLE_NAME}.<any(csv):extension>")
def get_table(name: str, extension: str | None = None) -> ResponseReturnValue:
    backend, query = get_backend(), _get_query(name)
    fetch = lookups.fetch_csv if extension else lookups.fetch_table
    if name == "pairs":
        result = backend.pair_jobs.run(fetch, *query, timeout=JOB_TIMEOUT_SECONDS)
    else:
        result = backend.lookups.run(fetch, *query)
    if isinstance(result, bytes):
        return send_download(result, _create_file_name(name, query[1], "csv"), "text/csv")
    return jsonify(result) if result else report_running_job()


@blueprint.get("/suggest")
def get_suggestions() -> ResponseReturnValue:
    prefix = get_text("q", required=False)
    counts = get_backend().lookups.run(PrefixIndex).complete_prefix(prefix) if prefix else {}
    return jsonify(rows=[{"word": word, "count": count} for word, count in counts.items()])


@blueprint.get("/overview")
def get_overview() -> ResponseReturnValue:
    return jsonify(get_backend().lookups.run(lookups.fetch_overview))


@blueprint.get("/word")
def get_word() -> ResponseReturnValue:
    neighbourhood, sketch = get_backend().fetch_word(get_text("q"), get_options("pos", "top"))
    return jsonify(**vars(sketch), senses=neighbourhood.senses, notices=neighbourhood.notices)


@blueprint.get("/senses.svg")
def get_sense_map() -> ResponseReturnValue:
    word = get_text("q")
    sense_map = get_backend().lookups.run(lookups.fetch_sense_map, word, get_options("pos"))
    return send_download(sense_map.encode(), _create_file_name("senses", (word,), "svg"), "image/svg+xml")
