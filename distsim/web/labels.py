"""The interface language, and the labels of labels.toml in it."""

import tomllib
from pathlib import Path

from flask import Response, g, request
from markupsafe import Markup

LANGUAGES = ("en", "ja")
LABELS: dict[str, dict[str, str]] = tomllib.loads(Path(__file__).with_name("labels.toml").read_text())
_COOKIE_NAME = "distsim_language"
_COOKIE_SECONDS = 365 * 24 * 3600


def select_language() -> None:
    """Use the `lang` parameter, or else the last choice, or else the browser's preference."""
    choices = (request.args.get("lang"), request.cookies.get(_COOKIE_NAME))
    preferred = request.accept_languages.best_match(LANGUAGES, LANGUAGES[0])
    g.language = next((choice for choice in choices if choice in LANGUAGES), preferred)


def store_language(response: Response) -> Response:
    if request.args.get("lang") in LANGUAGES:
        response.set_cookie(_COOKIE_NAME, g.language, _COOKIE_SECONDS, samesite="Lax")
    return response


def format_label(key: str, default: str | None = None, **values: object) -> Markup:
    """Return the label's HTML, with `values` escaped."""
    if key not in LABELS and default is not None:
        return Markup.escape(default)
    return Markup(LABELS[key][g.language]).format(**values)
