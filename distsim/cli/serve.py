"""`distsim serve`."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

from typer import Option

from distsim.cli.options import MemoryLimit, Threads
from distsim.core.errors import DistsimError, require_extra
from distsim.storage.database import DEFAULT_PATH
from distsim.synonyms.decisions import DEFAULT_DECISIONS_PATH
from distsim.web.source import Source
lazy from distsim.web.server import open_server


def serve(
    db: Annotated[
        Path | None, Option(help="A database made by build or ingest.", show_default=str(DEFAULT_PATH))
    ] = None,
    sample: Annotated[bool, Option("--sample", help="The bundled sample.")] = False,
    decisions: Annotated[Path, Option(help="The file of review decisions.")] = DEFAULT_DECISIONS_PATH,
    port: Annotated[int, Option(min=0, max=65535, help="The port. 0 selects a free one.")] = 8000,
    host: Annotated[
        str, Option(help="The address to listen on. Anyone who can reach it can read and decide.")
    ] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None, Option(metavar="NAME", help="Another host name under which the server is reached.")
    ] = None,
    threads: Threads = None,
    memory_limit: MemoryLimit = None,
) -> None:
    """Browse the thesaurus, its evidence and the review queue in a web browser.

    Examples:
    distsim serve --sample
    distsim serve --db corpus.duckdb --port 8080
    """
    if sample and db:
        raise DistsimError("Name one source: --db or --sample.")
    if not (sample or db or DEFAULT_PATH.exists()):
        raise DistsimError(
            f"No database to serve. Pass --db PATH or --sample, or create {DEFAULT_PATH} with build."
        )
    source = Source(None if sample else db or DEFAULT_PATH, threads, memory_limit)
    with require_extra("web"):
        server_context = open_server(source, decisions, host, port, tuple(allow_host or ()))
    with server_context as (server, url), suppress(KeyboardInterrupt):
        print(f"Serving {source.db or 'the sample'} at {url} (press Ctrl-C to stop)", flush=True)
        server.run()
