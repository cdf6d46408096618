"""The word vectors and word clusters that the baselines use."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from distsim.analysis.clustering import cluster_words
from distsim.analysis.ranking import rank_words
from distsim.brackets.evaluation.vectors import WordVectors, cluster_vectors, load_vectors, train_vectors
from distsim.brackets.evaluation.words import FORMS, Form
from distsim.brackets.lines import map_lines
from distsim.core.errors import log_notice
from distsim.core.progress import show_progress
from distsim.core.settings import Settings
from distsim.engine.duckdb_engine import DuckDBEngine
from distsim.engine.runner import Runner
from distsim.io.destination import Destination
from distsim.io.streams import UTF8
from distsim.io.writers import write_result
from distsim.ncv.loader import load_counts
from distsim.ncv.sources import resolve_sources
from distsim.text.counts import extract_counts
from distsim.text.documents import ReaderOptions
from distsim.text.pipeline import ExtractionOptions

# Below the default --min-contexts, with which few nouns of a small corpus would have a cluster.
_MIN_CONTEXTS = 5
_NEIGHBOUR_COUNT = 10


class LexicalResources(NamedTuple):
    """Resources by word form. A mapping is empty if its source was not given."""

    vectors: Mapping[Form, WordVectors]
    vector_clusters: Mapping[Form, Mapping[str, int]]
    thesaurus_clusters: Mapping[Form, Mapping[str, int]]


def build_resources(
    corpus_paths: Sequence[str], vectors_path: Path | None, counts_path: str | None, encoding: str, seed: int
) -> LexicalResources:
    """Load `vectors_path` and cluster the nouns of `counts_path`. Derive a missing one from the corpus."""
    vectors = dict.fromkeys(FORMS, load_vectors(vectors_path)) if vectors_path else {}
    noun_clusters = _cluster_nouns(counts_path, encoding, seed) if counts_path else {}
    if corpus_paths:
        with TemporaryDirectory(prefix="distsim-") as directory:
            text_path, extracted_path = Path(directory, "corpus.txt"), Path(directory, "counts.ncv")
            # The corpus is read twice, and may be a pipe.
            with text_path.open("w", encoding=UTF8) as text:
                text.writelines(f"{line}\n" for _, _, line in map_lines(str, corpus_paths, encoding))
            if not counts_path:
                _write_counts(text_path, extracted_path)
                if extracted_path.stat().st_size:
                    noun_clusters = _cluster_nouns(str(extracted_path), UTF8, seed)
            if not vectors_path:
                with show_progress("Training vectors"), text_path.open(encoding=UTF8) as lines:
                    vectors = train_vectors(lines, seed)
    if not vectors:
        log_notice("No embedding or clusters rows: they require --corpus or --vectors.")
    if not noun_clusters:
        log_notice(
            "No thesaurus rows: they require --corpus or --counts, large enough to have similar nouns."
        )

    with show_progress("Clustering"):
        cluster_once = cache(partial(cluster_vectors, seed=seed))  # Loaded vectors serve both forms.
        vector_clusters = {form: cluster_once(vectors[form]) for form in vectors}
    return LexicalResources(
        vectors, vector_clusters, dict.fromkeys(FORMS, noun_clusters) if noun_clusters else {}
    )


def _write_counts(text_path: Path, counts_path: Path) -> None:
    with closing(DuckDBEngine()) as engine:
        counts = extract_counts(Runner(engine), [str(text_path)], ReaderOptions(), ExtractionOptions())
        write_result(counts, Destination(counts_path, "tsv"), header=False)


def _cluster_nouns(counts_path: str, encoding: str, seed: int) -> dict[str, int]:
    """Apply Chinese Whispers to the graph of each noun's nearest neighbours."""
    settings = Settings.from_options(top=_NEIGHBOUR_COUNT, min_contexts=_MIN_CONTEXTS)
    with closing(DuckDBEngine()) as engine:
        runner, _ = load_counts(Runner(engine), resolve_sources([counts_path], encoding))
        rank_words(runner, settings, per_word=True, table="neighbours")
        edges = engine.fetch_rows("select word, neighbour, score from neighbours", {})
    return cluster_words(edges, seed)
