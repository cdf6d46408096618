"""The template compiler. Jinja chooses a query's structure, and `$name` marks a value to bind.

A template names each relation that it reads:

- `{{ ref("pmi") }}` is sql/models/pmi.sql, and `{{ ref("lookup/pair") }}` is sql/lookup/pair.sql. It compiles
  to a table if that name is materialized, and otherwise to a CTE or a subquery. Its second argument is
  an alias.
- `{{ ref("beta_filter", scope="lookup/word") }}` is a separate instance of that model, whose template
  variable `scope` names the relation of `noun_id` values that it is restricted to.
- `{% call cte("name") %}...{% endcall %}` defines a local relation for `ref("name")`. A plain `with` clause
  works too, except in a stored macro, which has to consist of subqueries for DuckDB 1.4.
- `{% set materialized = false %}` makes DuckDB evaluate a model for each reference instead of buffering it.
"""

import string
import textwrap
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import jinja2

from distsim.core.relations import COLLOCATE_POS
from distsim.core.resources import SQL_DIRECTORY
from distsim.core.words import PADDING
from distsim.engine.template_cache import open_template_cache

type Context = Mapping[str, Any]


@dataclass(frozen=True)
class Macro:
    """A compiled table macro, ready to be stored in a database."""

    name: str
    arguments: str
    body: str
    comment: str


@cache
def _get_environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(SQL_DIRECTORY),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
        optimized=False,
        bytecode_cache=open_template_cache(),
    )
    environment.filters["identifier"] = lambda name: '"' + name.replace('"', '""') + '"'
    environment.globals |= {"COLLOCATE_POS": COLLOCATE_POS, "PADDING_CODES": list(map(ord, PADDING))}
    return environment


@dataclass
class _Compiler:
    """The state of one compilation: the relations defined so far, in dependency order."""

    context: Context
    tables: Mapping[str, str]
    overrides: Mapping[str, str]
    inline: bool
    definitions: dict[str, tuple[str, bool | None]] = field(default_factory=dict)

    def render_model(self, name: str, scope: str | None = None) -> tuple[str, bool | None]:
        """Return the SQL of a template and its materialization hint, after defining its dependencies."""
        local_names: dict[str, str] = {}

        def cte(local_name: str, materialized: bool | None = None, *, caller: Callable[[], str]) -> str:
            local_names[local_name] = _get_relation_name(local_name, scope)
            self.definitions[local_names[local_name]] = textwrap.dedent(caller()).strip(), materialized
            return ""

        def ref(target: str, alias: str | None = None, scope: str | None = None) -> str:
            relation = self.resolve_reference(local_names.get(target, target), scope)
            alias = alias or _get_relation_name(target)
            return relation if relation == alias else f"{relation} as {alias}"

        path = self.overrides.get(name, name)
        template = _get_environment().get_template(f"{path}.sql" if "/" in path else f"models/{path}.sql")
        module = template.make_module({**self.context, "ref": ref, "cte": cte, "scope": scope})
        return str(module).strip(), getattr(module, "materialized", None)

    def resolve_reference(self, target: str, scope: str | None) -> str:
        if scope is None and target in self.tables:
            return self.tables[target]
        name = _get_relation_name(target, scope)
        if name not in self.definitions:
            self.definitions[name] = self.render_model(target, scope)
        return f"(\n{self.definitions[name][0]}\n)" if self.inline else name


def _get_relation_name(target: str, scope: str | None = None) -> str:
    return "_".join(path.rpartition("/")[2] for path in (scope, target) if path)


def compile_model(
    template: str,
    context: Context = frozendict(),
    tables: Mapping[str, str] = frozendict(),
    overrides: Mapping[str, str] = frozendict(),
    *,
    inline: bool = False,
) -> str:
    """Compile a template, and every model that it reads, into SQL.

    `tables` maps a materialized model to its table, and `overrides` maps a model to another template.
    The other models become CTEs or, with `inline`, subqueries.
    """
    context = {"dialect": "duckdb", **context}
    compiler = _Compiler(context, tables, overrides, inline)
    sql, _ = compiler.render_model(template)
    if inline or not compiler.definitions:
        return sql
    hints = {True: "materialized ", False: "not materialized "} if context["dialect"] == "duckdb" else {}
    ctes = [
        f"{name} as {'' if materialized is None else hints.get(materialized, '')}(\n"
        f"{textwrap.indent(body, '    ')}\n)"
        for name, (body, materialized) in [*compiler.definitions.items(), ("final", (sql, None))]
    ]
    return "with " + ",\n\n".join(ctes) + "\n\nselect * from final"


def list_parameters(sql: str) -> list[str]:
    """Return the name of each `$name` placeholder, in order of first use."""
    return string.Template(sql).get_identifiers()


def substitute_parameters(sql: str, to_expression: Callable[[str], str]) -> str:
    """Replace each `$name` with a one-line expression: a macro argument, a variable or Spark's `:name`."""
    return string.Template(sql).safe_substitute({name: to_expression(name) for name in list_parameters(sql)})
