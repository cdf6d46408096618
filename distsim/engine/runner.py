"""Running templates on an engine, with default parameters and a set of materialized models."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from distsim.core.settings import Settings
from distsim.engine.duckdb_engine import DuckDBCursor, DuckDBEngine
from distsim.engine.protocol import Engine, Parameters, Row
from distsim.engine.templates import Context, compile_model

# The models that no setting changes. A loaded source has them as tables or views.
SOURCE_MODELS = ("nouns", "contexts", "triples", "noun_totals", "context_totals", "pmi")


@dataclass(frozen=True)
class Runner[E: Engine = DuckDBEngine]:
    """An engine, and what its templates are compiled and bound with. See `templates.compile_model`."""

    engine: E
    tables: Mapping[str, str] = frozendict()
    overrides: Mapping[str, str] = frozendict()
    parameters: Parameters = frozendict()
    context: Context = frozendict()

    def bind(
        self,
        settings: Settings | None = None,
        /,
        *,
        tables: Mapping[str, str] = frozendict(),
        overrides: Mapping[str, str] = frozendict(),
        parameters: Parameters = frozendict(),
        **context: Any,
    ) -> Self:
        """Return a runner on the same engine, with these values added to the current ones."""
        return replace(
            self,
            tables={**self.tables, **tables},
            overrides={**self.overrides, **overrides},
            parameters={**self.parameters, **(settings.bind_parameters if settings else {}), **parameters},
            context={**self.context, **(settings.template_context if settings else {}), **context},
        )

    def with_engine[Other: Engine](self, engine: Other) -> Runner[Other]:
        return Runner(engine, self.tables, self.overrides, self.parameters, self.context)

    def compile_sql(self, template: str, /, **context: Any) -> str:
        context = {**self.context, **context, "dialect": self.engine.dialect}
        return compile_model(template, context, self.tables, self.overrides)

    def _prepare_statement(
        self, template: str, parameters: Parameters, context: Context
    ) -> tuple[str, Parameters]:
        return self.compile_sql(template, **context), {**self.parameters, **parameters}

    def create_table(
        self, name: str, template: str, parameters: Parameters = frozendict(), /, **context: Any
    ) -> int:
        """Store the rows of a template, in order, as the table `name`, and return their number."""
        return self.engine.create_table(name, *self._prepare_statement(template, parameters, context))

    def create_view(
        self, name: str, template: str, parameters: Parameters = frozendict(), /, **context: Any
    ) -> None:
        """Define a template as the view `name`. DuckDB cannot bind parameters in a view."""
        self.engine.create_view(name, *self._prepare_statement(template, parameters, context))

    def materialize(self, model: str, /, **context: Any) -> Self:
        """Store a model as a table of the same name, and return a runner whose `ref(model)` reads it."""
        name = model.rpartition("/")[2]
        self.create_table(name, model, **context)
        return self.bind(tables={model: name})

    def fetch_rows(
        self, template: str, parameters: Parameters = frozendict(), /, **context: Any
    ) -> list[Row]:
        return self.engine.fetch_rows(*self._prepare_statement(template, parameters, context))

    def fetch_scalar(self, template: str, parameters: Parameters = frozendict(), /, **context: Any) -> Any:
        return self.fetch_rows(template, parameters, **context)[0][0]

    def insert_rows[C: DuckDBCursor](
        self: Runner[C], table: str, template: str, parameters: Parameters = frozendict(), /, **context: Any
    ) -> int:
        """Append the rows of a template to `table`, matching columns by name, and return their number."""
        sql, parameters = self._prepare_statement(template, parameters, context)
        return int(self.engine.fetch_scalar(f"insert into {table} by name\n{sql}", parameters))

    def run_script[C: DuckDBCursor](
        self: Runner[C], template: str, parameters: Parameters = frozendict(), /, **context: Any
    ) -> list[Row]:
        """Run any number of statements, and return the rows of the last. A `ref` compiles to a subquery."""
        sql = compile_model(template, {**self.context, **context}, self.tables, self.overrides, inline=True)
        return self.engine.fetch_rows(sql, {**self.parameters, **parameters})
