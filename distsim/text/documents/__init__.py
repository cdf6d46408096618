"""Document readers: from files of any supported format to blocks of text with line numbers."""

from distsim.text.documents.model import Block, Document, InputFormat, ReaderOptions, Segment
from distsim.text.documents.reader import get_total_size, read_documents

__all__ = ["Block", "Document", "InputFormat", "ReaderOptions", "Segment", "get_total_size", "read_documents"]
