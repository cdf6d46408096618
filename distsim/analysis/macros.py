"""The table macros that a database stores for the DuckDB shell, compiled from the models of the commands."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from distsim.core.relations import PARTICLE_PRESETS, PARTICLES
from distsim.core.settings import TOP_NEIGHBOURS, Measure, Settings
from distsim.engine.templates import Macro, compile_model, list_parameters, substitute_parameters

_SET_MEASURES: tuple[Measure, ...] = ("simpson-jaccard", "jaccard", "simpson")

# The argument name and the kind of each parameter, in argument order. No argument may be named like a column.
_ARGUMENTS = {
    "word": ("first_word", "word"),
    "other": ("second_word", "word"),
    "collocate": ("with_collocate", "word"),
    "relation": ("in_relation", "word"),
    "beta": ("beta", "number"),
    **{name: (name, "integer") for name in ("min_count", "min_contexts", "min_shared", "top")},
    "particles": ("particles", "particles"),
    "measure": ("measure", "measure"),
}


def compile_macros(tables: Mapping[str, str], default_measure: Measure) -> list[Macro]:
    """Return the macros of a database, which read each stored model from `tables`."""
    compiler = _MacroCompiler(tables, default_measure)
    similar_to = compiler.compile_measure_branches("ranking", per_word=True, headword_scope="lookup/word")
    profile = compiler.compile_query("lookup/profile", collocations="lookup/collocations_of_any_pos")
    return [
        compiler.create_macro("similar_to", similar_to, "The best neighbours of a word."),
        compiler.create_macro(
            "pair_score",
            compiler.compile_measure_branches("lookup/pair"),
            "The score of two nouns, with its terms.",
        ),
        compiler.create_macro(
            "shared_contexts",
            compiler.compile_query("lookup/shared_contexts"),
            "The contexts that two nouns both keep.",
        ),
        compiler.create_macro(
            "signatures",
            compiler.compile_query("export/signatures"),
            "The signature of each eligible noun.",
            particles=9,
        ),
        compiler.create_macro("profile", profile, "The strongest collocates of a word, by relation."),
        compiler.create_macro(
            "examples",
            compiler.compile_query("examples/examples"),
            "The best sentences with a word or a collocation.",
        ),
    ]


@dataclass(frozen=True)
class _Query:
    """SQL in which each parameter is replaced by the expression that validates its argument."""

    sql: str
    parameters: frozenset[str]


@dataclass(frozen=True)
class _MacroCompiler:
    tables: Mapping[str, str]
    default_measure: Measure

    @property
    def measure_groups(self) -> list[tuple[Measure, ...]]:
        """The measures that can share a query, since they keep the same contexts."""
        groups: list[tuple[Measure, ...]] = [_SET_MEASURES, ("ppmi-cosine",), ("refined",)]
        return groups if "saved_noun_vectors" in self.tables else groups[:-1]

    def compile_query(self, template: str, measures: tuple[Measure, ...] = (), /, **context: Any) -> _Query:
        # The bucketed query serves any value of `particles`.
        settings = Settings.from_options(
            particles=9, measure=measures[0] if measures else self.default_measure
        )
        context = settings.template_context | ({"measure": measures} if len(measures) > 1 else {}) | context
        tables = {**self.tables, "refined/vectors": self.tables.get("saved_noun_vectors", "")}
        sql = compile_model(
            template, context, tables, {"lookup/requested_pos": "shell/word_pos"}, inline=True
        )
        return _Query(
            substitute_parameters(sql, lambda name: self._render_argument(name, settings)),
            frozenset(list_parameters(sql)),
        )

    def compile_measure_branches(self, template: str, **context: Any) -> _Query:
        context |= {
            "template": template,
            "has_neighbours": "saved_neighbours" in self.tables,
            "saved_top": TOP_NEIGHBOURS,
        }
        branches = {
            measures: self.compile_query(
                "shell/refined_branch" if "refined" in measures else template, measures, **context
            )
            for measures in self.measure_groups
        }
        union = self.compile_query(
            "shell/measure_branches",
            branches={measures: branch.sql for measures, branch in branches.items()},
            is_ranking=template == "ranking",
        )
        return _Query(union.sql, union.parameters.union(*(branch.parameters for branch in branches.values())))

    def _render_argument(self, parameter: str, settings: Settings) -> str:
        name, kind = _ARGUMENTS[parameter]
        context = {
            "name": name,
            "kind": kind,
            "default": getattr(settings, parameter, None),
            "measures": [measure for group in self.measure_groups for measure in group],
            "presets": PARTICLE_PRESETS,
            "case_particles": list(PARTICLES),
        }
        return " ".join(compile_model("shell/argument", context, self.tables).split())

    def create_macro(self, name: str, query: _Query, comment: str, particles: int = 0) -> Macro:
        # 'default' stands for the default of the measure.
        defaults = {
            "collocate": "''",
            "relation": "''",
            "particles": particles,
            "measure": f"'{self.default_measure}'",
        }
        arguments = [
            argument
            if parameter in ("word", "other")
            else f"{argument} := {defaults.get(parameter, "'default'")}"
            for parameter, (argument, _) in _ARGUMENTS.items()
            if parameter in query.parameters
        ]
        return Macro(name, ", ".join(arguments), query.sql, comment)
