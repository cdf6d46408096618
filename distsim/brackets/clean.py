"""Rewriting text so that no bracket expression interrupts a sentence."""

from collections import defaultdict
from collections.abc import Sequence

from distsim.brackets.model import Model
from distsim.brackets.pairs import Pair

_FULL_STOPS = ("。", "．", "｡")


class Cleaner:
    """Cleans lines with `model`, which defaults to the bundled model."""

    def __init__(self, model: Model | None = None):
        self._model = model or Model.load()

    def clean(self, line: str) -> str:
        """Return the rewritten `line`. Its independent sentences follow it, each after a line feed."""
        return rewrite_line(line, self._model.classify_line(line))


def rewrite_line(line: str, labelled_pairs: Sequence[tuple[Pair, str]]) -> str:
    """Keep quotations, unwrap completions, move independent sentences, and remove the other expressions."""
    if all(label == "quotation" for _, label in labelled_pairs):
        return line
    children = defaultdict(list)
    for index, (pair, _) in enumerate(labelled_pairs):
        children[pair.parent].append(index)

    def rewrite_span(parent: int | None, position: int, end: int) -> list[str]:
        """Return the rewritten `line[position:end]`, followed by the sentences that are moved out of it."""
        kept_parts: list[str] = []
        moved_sentences: list[str] = []
        for index in children[parent]:
            pair, label = labelled_pairs[index]
            if position < pair.start:
                kept_parts.append(line[position : pair.start])
            position = pair.end
            if label in ("quotation", "completion", "independent"):
                content, *sentences = rewrite_span(index, pair.start + 1, pair.end - 1)
                if label == "independent":
                    moved_sentences.append(content)
                elif label == "completion":
                    kept_parts.append(content)
                else:
                    kept_parts.append(line[pair.start] + content + line[pair.end - 1])
                moved_sentences += sentences
            # If the removed expression was a whole sentence, remove its full stop too.
            is_sentence_start = not kept_parts or kept_parts[-1].rstrip().endswith(_FULL_STOPS)
            if is_sentence_start and line.startswith(_FULL_STOPS, position):
                position += 1
        return ["".join(kept_parts) + line[position:end], *moved_sentences]

    return "\n".join(filter(None, map(str.strip, rewrite_span(None, 0, len(line)))))
