"""Deciding which documents a build adds, skips and replaces.

A document is identified by its text. A text stays in the database until the last file that held it holds
another text, or until a longer text starts with the whole of it.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from distsim.storage.names import NameUpdate
from distsim.storage.prefixes import PrefixIndex
from distsim.storage.scan import ScannedDocument


@dataclass
class StoredDocument:
    """A row of distsim_store.documents."""

    document_id: int
    source: str
    sha256: str
    byte_count: int
    prefix_digests: list[str]
    options_digest: str
    has_examples: bool
    built_at: object


class AnalysisSettings(NamedTuple):
    """How this build analyses a document. `examples` is None unless the user chose."""

    options_digest: str
    examples: bool | None
    default_examples: bool
    timestamp: str


class Plan:
    """The documents after a build, and the texts that it has to analyse. Both are keyed by SHA-256.

    `block_digests` has the digests of the blocks of each stored document, by its id.
    """

    def __init__(
        self,
        stored: Sequence[StoredDocument],
        block_digests: Mapping[int, set[str]],
        scanned: Sequence[ScannedDocument],
        names: NameUpdate,
        settings: AnalysisSettings,
        read_text: Callable[[ScannedDocument], Iterable[bytes]],
    ) -> None:
        self._stored = {document.sha256: document for document in stored}
        self._names, self._settings = names, settings
        self.documents = {document.sha256: replace(document) for document in stored}
        self.analyzed: dict[str, ScannedDocument] = {}

        self._follow_names({document.sha256 for document in scanned})
        texts = self._select_copies(scanned)
        for text in texts:
            document = self.documents.get(text.sha256)
            if document and self._is_outdated(document, text, block_digests[document.document_id]):
                self._add_document(text, document.prefix_digests, [document])
        self._add_new_texts(texts, read_text)

        self.analyzed = {text.sha256: text for text in texts if text.sha256 in self.analyzed}
        first_id = max((document.document_id for document in stored), default=0) + 1
        for document_id, sha256 in enumerate(self.analyzed, first_id):
            self.documents[sha256].document_id = document_id
        self.removed = [d for d in stored if d.sha256 not in self.documents or d.sha256 in self.analyzed]
        self.skipped = [text for text in scanned if self.analyzed.get(text.sha256) is not text]

    @property
    def uncovered_sources(self) -> list[str]:
        """The names whose text was stored only as the start of a document that is now removed."""
        digests = {digest for document in self.removed for digest in document.prefix_digests}
        digests -= {
            d for document in self.documents.values() for d in (document.sha256, *document.prefix_digests)
        }
        return sorted(name.source for digest in digests for name in self._names.names_by_text.get(digest, ()))

    def _follow_names(self, scanned_texts: set[str]) -> None:
        """Remove each text that has lost its last name, and cite each other text by a current name."""
        overwritten_texts = set[str]().union(*self._names.previous_texts.values()) - scanned_texts
        for sha256, document in list(self.documents.items()):
            sources = [name.source for name in self._names.names_by_text.get(sha256, ())]
            if sources and document.source not in sources:
                document.source = sources[0]
            elif not sources and sha256 in overwritten_texts:
                del self.documents[sha256]

    def _select_copies(self, scanned: Iterable[ScannedDocument]) -> list[ScannedDocument]:
        """Return one copy of each text: that under the stored name, or else the first."""
        texts: dict[str, ScannedDocument] = {}
        for text in scanned:
            document = self.documents.get(text.sha256)
            if text.sha256 not in texts or (document and document.source == text.source):
                texts[text.sha256] = text
        return list(texts.values())

    def _is_outdated(self, document: StoredDocument, text: ScannedDocument, block_digests: set[str]) -> bool:
        """Return whether a known text has other options or, in its own file, other line numbers."""
        return (
            document.options_digest != self._settings.options_digest
            or self._settings.examples not in (None, document.has_examples)
            or (document.source == text.source and block_digests != {block.sha256 for block in text.blocks})
        )

    def _add_new_texts(
        self, texts: Iterable[ScannedDocument], read_text: Callable[[ScannedDocument], Iterable[bytes]]
    ) -> None:
        """Add each text that no document starts with. It replaces the documents that it starts with."""
        index = PrefixIndex()
        for document in self._stored.values():
            index.add_text(document.sha256, document.byte_count)
        contained = {digest for document in self.documents.values() for digest in document.prefix_digests}
        for text in sorted(texts, key=lambda text: text.byte_count):
            if text.sha256 not in self.documents and text.sha256 not in contained:
                digests = [prefix.sha256 for prefix in index.find_prefixes(read_text(text), text.byte_count)]
                versions = [version for digest in digests if (version := self._remove_document(digest))]
                inherited = (digest for version in versions for digest in version.prefix_digests)
                self._add_document(text, sorted({*digests, *inherited}), versions)
                index.add_text(text.sha256, text.byte_count)

    def _remove_document(self, sha256: str) -> StoredDocument | None:
        self.analyzed.pop(sha256, None)
        return self.documents.pop(sha256, self._stored.get(sha256))

    def _add_document(
        self, text: ScannedDocument, prefix_digests: list[str], earlier_versions: Sequence[StoredDocument]
    ) -> None:
        has_examples = self._settings.examples
        if has_examples is None:
            overwritten = map(self._stored.get, self._names.previous_texts.get(text.file, ()))
            versions = earlier_versions or [version for version in overwritten if version]
            has_examples = (
                all(v.has_examples for v in versions) if versions else self._settings.default_examples
            )
        self.analyzed[text.sha256] = text
        self.documents[text.sha256] = StoredDocument(
            document_id=0,
            source=text.source,
            sha256=text.sha256,
            byte_count=text.byte_count,
            prefix_digests=prefix_digests,
            options_digest=self._settings.options_digest,
            has_examples=has_examples,
            built_at=self._settings.timestamp,
        )
