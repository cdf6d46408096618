"""The scripts that `distsim sql` prints."""

from typing import Any

from distsim.core.errors import DistsimError
from distsim.core.settings import Settings
from distsim.engine.templates import compile_model, list_parameters, substitute_parameters

# The template and the context of each `distsim sql NAME`.
SCRIPTS: dict[str, tuple[str, dict[str, Any]]] = {
    "load": ("export/counts", {"model": "triples", "ordered": True}),
    "pmi": ("export/counts", {"model": "pmi", "ordered": True}),
    "beta-filter": ("export/counts", {"model": "beta_filter", "ordered": True}),
    "signatures": ("export/signatures", {}),
    "join": ("similarity_join", {}),
    "ranking": ("ranking", {"per_word": False}),
    "query": ("ranking", {"per_word": False}),
    "thesaurus": ("ranking", {"per_word": True}),
    "similar": ("ranking", {"per_word": True, "headword_scope": "lookup/word"}),
    "profile": ("lookup/profile", {}),
    "clusters": ("lookup/clusters", {}),
}


def render_sql_script(name: str, settings: Settings, word: str) -> str:
    """Return a step and all earlier steps as one query over `counts`, with variables as parameters."""
    if name not in SCRIPTS:
        raise DistsimError(f"There is no step named {name}. Choose one of: {', '.join(SCRIPTS)}.")
    template, context = SCRIPTS[name]
    if settings.headwords is not None and name in ("ranking", "query"):
        raise DistsimError(f"--headwords does not apply to sql {name}. Use sql thesaurus, or --words.")
    if settings.headwords is not None and name in ("join", "thesaurus"):
        context = context | {"headword_scope": "lookup/listed_headwords"}
    sql = compile_model(template, settings.template_context | context)
    parameters = settings.bind_parameters | {"word": word}
    variables = [f"set variable {key} = {_format_literal(parameters[key])};" for key in list_parameters(sql)]
    return "\n".join([*variables, substitute_parameters(sql, lambda key: f"getvariable('{key}')") + ";"])


def _format_literal(value: str | float) -> str:
    if isinstance(value, str):
        return "'" + value.replace("'", "''") + "'"
    return f"cast('{value!r}' as double)" if isinstance(value, float) else str(value)
