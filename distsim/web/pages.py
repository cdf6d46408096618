"""The pages that only read."""

from flask import Blueprint, redirect, render_template
from flask.typing import ResponseReturnValue

from distsim.core.relations import PARTICLE_PRESETS, PARTICLES
from distsim.core.settings import TOP_PAIRS, Settings
from distsim.web import lookups
from distsim.web.backend import get_backend
from distsim.web.parameters import (
    get_comparison_arguments,
    get_example_options,
    get_options,
    get_pair_options,
    get_text,
)

# How long a page waits for a job before it shows that the job is still running.
JOB_TIMEOUT_SECONDS = 1.5

blueprint = Blueprint("pages", __name__)


@blueprint.get("/")
def show_home() -> ResponseReturnValue:
    backend = get_backend()
    return render_template(
        "home.html", overview=backend.lookups.run(lookups.fetch_overview), db=backend.source.db
    )


@blueprint.get("/word")
def show_word() -> ResponseReturnValue:
    if not (word := get_text("q", required=False)):
        return redirect("/")
    neighbourhood, sketch = get_backend().fetch_word(word, get_options("pos", "top"))
    return render_template("word.html", **vars(neighbourhood), **vars(sketch))


@blueprint.get("/compare")
def show_comparison() -> ResponseReturnValue:
    word_a, word_b, options = get_comparison_arguments()
    view = get_backend().lookups.run(lookups.fetch_comparison, word_a, word_b, options)
    return render_template("compare.html", view=view, a=word_a, b=word_b, options=options)


@blueprint.get("/examples")
def show_examples() -> ResponseReturnValue:
    """The sentences of the word `q` and, for a comparison, of the word `other`."""
    words = [word for word in (get_text("q"), get_text("other", required=False)) if word]
    collocate, options = get_text("collocate", required=False) or None, get_example_options()
    tables = {
        word: get_backend().lookups.run(lookups.fetch_examples, word, collocate, options) for word in words
    }
    return render_template(
        "examples.html", tables=tables, collocate=collocate, options=options, **get_options("pos", pos="noun")
    )


@blueprint.get("/pairs")
def show_pairs() -> ResponseReturnValue:
    options = get_pair_options()
    result = get_backend().pair_jobs.run(lookups.fetch_pairs, options, timeout=JOB_TIMEOUT_SECONDS)
    page = render_template(
        "pairs.html",
        result=result,
        options=options,
        settings=Settings.from_options({"top": TOP_PAIRS}, **options),
        particle_presets=[PARTICLES[:count] for count in PARTICLE_PRESETS],
    )
    return page, 200 if result else 202
