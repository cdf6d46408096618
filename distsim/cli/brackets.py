"""`distsim brackets`: classify, clean, train and evaluate."""

import sys
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from distsim.cli.options import Encoding, Output, OutputFormat
from distsim.core.errors import DistsimError, log_notice, require_extra
from distsim.core.progress import Advance, show_progress
from distsim.io.atomic import open_output
from distsim.io.destination import Destination, Format
from distsim.io.paths import expand_paths
from distsim.io.streams import STDIN, UTF8
lazy from distsim.brackets.classification import classify_files
lazy from distsim.brackets.clean import Cleaner
lazy from distsim.brackets.evaluation.cross_validation import split_items
lazy from distsim.brackets.evaluation.learners import create_learners
lazy from distsim.brackets.evaluation.report import write_report
lazy from distsim.brackets.evaluation.resources import build_resources
lazy from distsim.brackets.labelled import read_labelled_items
lazy from distsim.brackets.lines import map_lines
lazy from distsim.brackets.model import BUNDLED_MODEL_PATH, Model
lazy from distsim.brackets.training import train_model
lazy from distsim.text.documents import get_total_size

app = Typer(help="Classify the bracket expressions in Japanese text, or remove them.", no_args_is_help=True)

TextPaths = Annotated[
    list[str] | None,
    Argument(
        metavar="TEXT...", help="Text files, compressed or not, or directories. Default: standard input."
    ),
]
LabelledPath = Annotated[
    str, Argument(metavar="LABELLED", help="JSON Lines with text, start, end, label and article.")
]
ModelPath = Annotated[
    Path | None, Option("--model", help="A model from `brackets train`.", show_default="the bundled model")
]


@app.command()
@require_extra("brackets")
def classify(
    texts: TextPaths = None,
    model: ModelPath = None,
    encoding: Encoding = UTF8,
    format: OutputFormat = None,
    output: Output = None,
) -> None:
    """Label each bracket pair: supplement, quotation, independent, subheading, completion or symbol."""
    paths, destination = _resolve_paths(texts, model, output, format)
    with _show_file_progress("Classifying", paths, destination) as advance:
        classify_files(paths, encoding, Model.load(model), destination, advance)


@app.command()
@require_extra("brackets")
def clean(
    texts: TextPaths = None,
    model: ModelPath = None,
    encoding: Encoding = UTF8,
    output: Annotated[Path | None, Option("--output", "-o", help="Write the text to this file.")] = None,
) -> None:
    """Rewrite text for a parser: remove asides, unwrap completions, and move independent sentences."""
    paths, destination = _resolve_paths(texts, model, output, "tsv")
    cleaner = Cleaner(Model.load(model))
    with (
        _show_file_progress("Cleaning", paths, destination) as advance,
        open_output(destination.path) as stream,
    ):
        for _, _, text in map_lines(cleaner.clean, paths, encoding, advance):
            stream.write(f"{text}\n".encode())


@app.command()
@require_extra("brackets")
def train(
    labelled: LabelledPath,
    output: Annotated[Path, Option("--output", "-o", help="The model file, such as model.json.gz.")],
    examples: Annotated[bool, Option(help="Also train on the bundled examples.")] = True,
    credit: Annotated[str, Option(help="The source and licence of the data, stored in the model.")] = "",
    encoding: Encoding = UTF8,
) -> None:
    """Train a model for --model on labelled expressions."""
    destination = Destination.from_options(output, "json", [labelled])
    items = read_labelled_items(labelled, encoding)
    model = train_model(items, examples, credit)
    model.save(destination.path)
    log_notice(f"Wrote {output}: {len(model.weights):,} features from {len(items):,} records.")


@app.command()
@require_extra("brackets")
def evaluate(
    labelled: LabelledPath,
    extra_corpus: Annotated[list[str] | None, Argument(hidden=True, metavar="TEXT")] = None,
    corpus: Annotated[
        list[str] | None,
        Option(metavar="TEXT...", help="Text to train the vectors and build the thesaurus on."),
    ] = None,
    vectors: Annotated[Path | None, Option(help="Read the vectors from this word2vec file.")] = None,
    counts: Annotated[
        str | None, Option(metavar="FILE", help="Build the thesaurus from this NCV file.")
    ] = None,
    folds: Annotated[int, Option(min=2, help="Number of folds, each made of whole articles.")] = 10,
    repeats: Annotated[int, Option(min=1, max=100, help="Average over this many random splits.")] = 1,
    seed: Annotated[int, Option(min=0, max=2**31, help="Seed of the folds, vectors and clusters.")] = 0,
    confusion: Annotated[Path | None, Option(help="Write every row's confusion matrix to this file.")] = None,
    encoding: Encoding = UTF8,
    format: OutputFormat = None,
    output: Output = None,
) -> None:
    """Cross-validate the paper's features, thesaurus clusters, and the method of the bundled model."""
    if extra_corpus and not corpus:
        raise DistsimError(
            f"Expected one labelled file. If {extra_corpus[0]} is text, put --corpus before it."
        )
    if output and confusion and output.resolve() == confusion.resolve():
        raise DistsimError(f"--output and --confusion are the same path: {output}.")
    named_paths = [*(corpus or []), *(extra_corpus or [])]
    corpus_paths = expand_paths(named_paths, "text")
    inputs = [labelled, *named_paths, *corpus_paths, *filter(None, [vectors, counts])]
    destination = Destination.from_options(output, format, inputs)
    confusion_destination = Destination.from_options(confusion, None, inputs) if confusion else None
    items = read_labelled_items(labelled, encoding)
    splits = split_items(items, folds, repeats, seed)
    learners = create_learners(items, build_resources(corpus_paths, vectors, counts, encoding, seed))
    write_report(items, splits, learners, destination, confusion_destination)


def _resolve_paths(
    texts: list[str] | None, model: Path | None, output: Path | None, format: Format | None
) -> tuple[list[str], Destination]:
    """Return the text files to read, and a destination that is none of the inputs."""
    if not texts and sys.stdin and sys.stdin.isatty():
        raise DistsimError("No text to read. Name a file, or pipe text in.")
    paths = expand_paths(texts or [STDIN], "text")
    return paths, Destination.from_options(
        output, format, [*(texts or []), *paths, model or BUNDLED_MODEL_PATH]
    )


def _show_file_progress(
    description: str, paths: list[str], destination: Destination
) -> AbstractContextManager[Advance | None]:
    """Show a progress bar, unless it would be interleaved with output on the same terminal."""
    if destination.path is None and sys.stdout.isatty():
        return nullcontext()
    return show_progress(description, get_total_size(paths))
