"""Lookups of one or two known words. Each stores its rows as `table`, and logs why if there are none."""

from dataclasses import replace

from distsim.analysis.diagnostics import explain_missing_neighbours, explain_unranked_pair
from distsim.analysis.ranking import bind_measure, rank_neighbours
from distsim.core.errors import log_notice
from distsim.core.relations import PARTICLE_PRESETS, PARTICLES
from distsim.core.settings import Settings
from distsim.engine.runner import Runner


def find_similar(runner: Runner, settings: Settings, word: str, table: str) -> None:
    if not rank_neighbours(runner, settings, word, table):
        log_notice(explain_missing_neighbours(runner, settings, word))


def profile_word(runner: Runner, settings: Settings, word: str, table: str) -> None:
    """`runner` has nouns as its headwords, whatever `settings.pos` is."""
    collocations = "lookup/collocations" if settings.pos == "noun" else "lookup/collocations_of_any_pos"
    if not runner.bind(settings).create_table(
        table, "lookup/profile", {"word": word}, collocations=collocations
    ):
        log_notice(f"No collocation of {word} reaches --min-count {settings.min_count}. Lower --min-count.")


def compare_words(runner: Runner, settings: Settings, word: str, other: str, table: str) -> None:
    # Without --particles, the report shows the effect of each preset on the pair.
    particle_sets = {PARTICLES[:count]: str(count) for count in PARTICLE_PRESETS if count}
    if selected := settings.particles:
        particle_sets = {selected: particle_sets.get(selected, ",".join(selected))}
    parameters = {
        "word": word,
        "other": other,
        "set_names": "\n".join(particle_sets.values()),
        "set_particles": "\n".join(map(",".join, particle_sets)),
    }
    bind_measure(runner, replace(settings, particles=selected or PARTICLES)).create_table(
        table, "lookup/compare", parameters
    )
    if reasons := explain_unranked_pair(runner, settings, word, other, table):
        log_notice(" ".join(["This pair is in no ranking.", *reasons]))
