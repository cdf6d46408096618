"""Inputs of other sizes and shapes, derived from one clean, tab-separated count file."""

import itertools
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import duckdb


def write_scaled_corpus(file: Path, output: Path, copy_count: int) -> Path:
    """Write `copy_count` times the nouns of `file` on the same contexts. See inputs.sql."""
    parameters = {"file": str(file), "copy_count": copy_count, "output": str(output)}
    # A measured child process starts with its parent's peak memory, so this process must stay small.
    with ProcessPoolExecutor(1) as executor:
        executor.submit(_copy_rows, parameters).result()
    return output


def _copy_rows(parameters: dict[str, object]) -> None:
    query = Path(__file__).with_suffix(".sql").read_text()
    statement = f"copy ({query}) to $output (format csv, delimiter '\t', header false, quote '')"
    duckdb.connect().execute("set enable_progress_bar = false").execute(statement, parameters)


def write_split_corpus(file: Path, directory: Path, file_count: int, rows_per_file: int) -> list[Path]:
    """Write the first rows of `file` as up to `file_count` files."""
    directory.mkdir()
    with file.open("rb") as lines:
        batches = itertools.batched(lines, rows_per_file, strict=False)
        for index, batch in enumerate(itertools.islice(batches, file_count)):
            (directory / f"{index:04}.ncv").write_bytes(b"".join(batch))
    return sorted(directory.iterdir())


def write_tied_corpus(output: Path, noun_count: int, context_count: int) -> Path:
    """Write nouns that all have the same contexts, so that every pair scores 1."""
    with output.open("w") as stream:
        for noun, verb in itertools.product(range(noun_count), range(context_count)):
            stream.write(f"名詞{noun}\tを\t動詞{verb}\t1\n")
        # This row raises the corpus total, and with it the PMI of the others.
        stream.write(f"雨\tが\t降る\t{100 * noun_count * context_count}\n")
    return output
