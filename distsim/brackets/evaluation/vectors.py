"""Word vectors for the paper's baselines: training, loading, and k-means clustering."""

from collections.abc import Iterable, Iterator, Sequence
from multiprocessing.pool import ThreadPool
from pathlib import Path
from tempfile import TemporaryDirectory

import fasttext_pybind as fasttext
import numpy as np
from sklearn.cluster import KMeans
from sklearn.preprocessing import normalize
from threadpoolctl import threadpool_limits

from distsim.brackets.context import normalize_text
from distsim.brackets.evaluation.words import FORMS, Form, tokenize_text
from distsim.core.errors import DistsimError
from distsim.io.streams import BinaryStream, open_binary, open_text

_DIMENSION_COUNT = 300
_CLUSTER_COUNT = 400
_MIN_WORD_COUNT = 5
_SUBSAMPLING_THRESHOLD = 1e-3
# Published vectors can have millions of words, listed by decreasing frequency.
_MAX_FITTED_WORDS = 100_000
_MAX_LOADED_DIMENSIONS = 10_000
_MAX_WORD_BYTES = 1024
_END_OF_LINE_TOKEN = "</s>"  # added to the vocabulary by fastText


class WordVectors:
    """Vectors scaled to unit length. A repeated word keeps its first vector."""

    def __init__(self, words: Sequence[str], matrix: np.ndarray) -> None:
        self.matrix: np.ndarray = normalize(matrix, copy=False)
        self.row_indexes = {word: index for index, word in reversed(list(enumerate(words)))}

    def get_vector(self, word: str) -> np.ndarray:
        """Return the vector of `word`, or zeros if it has none."""
        index = self.row_indexes.get(word)
        return np.zeros(self.matrix.shape[1]) if index is None else np.asarray(self.matrix[index])


def train_vectors(lines: Iterable[str], seed: int) -> dict[Form, WordVectors]:
    """Train skip-gram vectors on the base forms and on the surface forms of `lines`."""
    with TemporaryDirectory(prefix="distsim-") as directory:
        paths = [Path(directory, form) for form in FORMS]
        with (
            paths[0].open("w", encoding="utf-8") as base_file,
            paths[1].open("w", encoding="utf-8") as surface_file,
        ):
            for line in filter(None, map(normalize_text, lines)):
                words = tokenize_text(line)
                print(*(word.base for word in words), file=base_file)
                print(*(word.surface for word in words), file=surface_file)
        # Training is deterministic only on one thread, so the two forms are trained concurrently instead.
        with ThreadPool(
            len(paths)
        ) as pool:  # Unlike an executor, it does not wait for its threads on Ctrl-C.
            return dict(
                zip(FORMS, pool.starmap(_train_skip_gram, [(path, seed) for path in paths]), strict=True)
            )


def _train_skip_gram(path: Path, seed: int) -> WordVectors:
    # fasttext.train_unsupervised does not accept a seed, so this calls the binding that it wraps.
    arguments, model = fasttext.args(), fasttext.fasttext()
    arguments.input, arguments.model = str(path), fasttext.model_name.skipgram
    arguments.minn = arguments.maxn = arguments.bucket = 0  # no subwords: plain skip-gram
    arguments.dim, arguments.minCount, arguments.t = _DIMENSION_COUNT, _MIN_WORD_COUNT, _SUBSAMPLING_THRESHOLD
    arguments.seed, arguments.thread, arguments.verbose = seed % 2**31, 1, 0
    try:
        fasttext.train(model, arguments)
        words, _ = model.getVocab("replace")
    except ValueError:  # The vocabulary is empty.
        words = []
    rows = [index for index, word in enumerate(words) if word != _END_OF_LINE_TOKEN]
    if not rows:
        raise DistsimError(
            f"No word occurs {_MIN_WORD_COUNT} times in the corpus. Pass more text to --corpus."
        )
    return WordVectors([words[index] for index in rows], np.array(model.getInputMatrix())[rows])


def load_vectors(path: Path) -> WordVectors:
    """Read a word2vec file: binary if `.bin` is one of its extensions, or else text."""
    words, values = [], bytearray()
    try:
        records = _read_binary_records(path) if ".bin" in path.suffixes else _read_text_records(path)
        for word, vector in records:
            words.append(word)
            values += vector
        return WordVectors(words, np.frombuffer(values, "<f4").reshape(len(words), -1))
    except ValueError as error:
        cause = str(error).splitlines()[0][:200]
        raise DistsimError(
            f"{path} is not a word2vec file in UTF-8 ({cause}). It must start with the numbers of words "
            "and dimensions, and have the extension .bin if it is binary."
        ) from error


def _read_text_records(path: Path) -> Iterator[tuple[str, bytes]]:
    with open_text(str(path), max_line_length=30 * _MAX_LOADED_DIMENSIONS) as lines:
        word_count, dimension_count = _parse_header(lines.readline())
        for line_number in range(2, word_count + 2):
            word, _, numbers = lines.readline().partition(" ")
            vector = np.array(numbers.split(), "<f4")
            if len(vector) != dimension_count:
                raise ValueError(
                    f"line {line_number}: expected {dimension_count} numbers, found {len(vector)}"
                )
            yield word, vector.tobytes()


def _read_binary_records(path: Path) -> Iterator[tuple[str, bytes]]:
    with open_binary(str(path)) as stream:
        word_count, dimension_count = _parse_header(stream.readline(_MAX_WORD_BYTES).decode())
        for index in range(word_count):
            word, vector = _read_binary_word(stream), stream.read(4 * dimension_count)
            if len(vector) < 4 * dimension_count:
                raise ValueError(f"expected {word_count} words, found {index}")
            yield word, vector


def _read_binary_word(stream: BinaryStream) -> str:
    word = bytearray()
    while (byte := stream.read(1)) not in (b" ", b""):
        word += byte
        if len(word) > _MAX_WORD_BYTES:
            raise ValueError(f"a word is longer than the limit of {_MAX_WORD_BYTES} bytes")
    return word.decode(errors="replace").lstrip("\n")  # The word2vec tool truncates long words mid-character.


def _parse_header(line: str) -> tuple[int, int]:
    match line.split():
        case [words, dimensions] if int(words) > 0 and 0 < int(dimensions) <= _MAX_LOADED_DIMENSIONS:
            return int(words), int(dimensions)
    raise ValueError(
        f"line 1: expected a word count, and a dimension count of at most {_MAX_LOADED_DIMENSIONS:,}"
    )


def cluster_vectors(vectors: WordVectors, seed: int) -> dict[str, int]:
    """Map each word to its k-means cluster."""
    points = vectors.matrix[:_MAX_FITTED_WORDS]
    with threadpool_limits(1):  # The result depends on the order of floating-point sums.
        kmeans = KMeans(min(_CLUSTER_COUNT, len(np.unique(points, axis=0))), random_state=seed).fit(points)
    clusters = kmeans.predict(vectors.matrix).tolist()
    return {word: clusters[index] for word, index in vectors.row_indexes.items()}
