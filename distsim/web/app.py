"""The Flask application: its guards, routes, error pages and template functions."""

import secrets
from typing import Any
from urllib.parse import urlencode

import jinja2
from flask import Flask, jsonify, render_template, request
from flask.typing import ResponseReturnValue
from markupsafe import Markup
from werkzeug.exceptions import HTTPException

from distsim.analysis.examples import find_highlights
from distsim.analysis.phrases import format_phrase
from distsim.core.errors import DistsimError, UnknownWordError
from distsim.web import api, labels, pages, review
from distsim.web.backend import Backend
from distsim.web.guards import HostPolicy, add_security_headers, check_origin
from distsim.web.parameters import MAX_BETA, MAX_MIN_CONTEXTS, MAX_TOP, MAX_WORD_LENGTH

MAX_REQUEST_BYTES = 16_384


def create_app(backend: Backend, host_policy: HostPolicy) -> Flask:
    app = Flask(__name__)
    app.config.update(
        BACKEND=backend,
        MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES,
        # The session cookie holds only the undo history of the review page.
        SECRET_KEY=secrets.token_bytes(),
        SESSION_COOKIE_NAME="distsim_undo",
        SESSION_COOKIE_SAMESITE="Strict",
    )
    app.json.ensure_ascii = app.json.sort_keys = False  # type: ignore[attr-defined]
    app.jinja_options = {"undefined": jinja2.StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.globals.update(
        build_url=build_url,
        format_phrase=format_phrase,
        highlight_words=highlight_words,
        label=labels.format_label,
        MAX_BETA=MAX_BETA,
        MAX_MIN_CONTEXTS=MAX_MIN_CONTEXTS,
        MAX_TOP=MAX_TOP,
        MAX_WORD_LENGTH=MAX_WORD_LENGTH,
    )
    app.jinja_env.filters["thousands"] = "{:,.0f}".format
    for check in (labels.select_language, host_policy.check_host, check_origin):
        app.before_request(check)
    app.after_request(labels.store_language)
    app.after_request(add_security_headers)
    for module in (pages, review, api):
        app.register_blueprint(module.blueprint)
    app.register_error_handler(DistsimError, render_error)
    app.register_error_handler(HTTPException, render_error)
    return app


def build_url(path: str, parameters: Any = (), /, **overrides: Any) -> str:
    """Return `path` with a query string of the parameters that are not None."""
    query = urlencode(
        {name: value for name, value in dict(parameters, **overrides).items() if value is not None}
    )
    return f"{path}?{query}" if query else path


def highlight_words(sentence: str, word: str, collocate: str | None) -> Markup:
    html, position = Markup(), 0
    for start, end, kind in find_highlights(sentence, word, collocate or ""):
        html += Markup('{}<mark class="{}">{}</mark>').format(
            sentence[position:start], kind, sentence[start:end]
        )
        position = end
    return html + sentence[position:]


def render_error(error: DistsimError | HTTPException) -> ResponseReturnValue:
    details: dict[str, Any]
    if isinstance(error, HTTPException):
        status, details = error.code or 500, {"error": error.description}
    elif isinstance(error, UnknownWordError):
        status, details = 404, {"error": str(error), "word": error.word, "suggestions": error.suggestions}
    else:
        status, details = 400, {"error": str(error)}
    if request.path.startswith("/api/"):
        return jsonify(details), status
    return render_template("error.html", status=status, **details), status
