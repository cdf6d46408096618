"""Compiled templates in the user's cache directory. Compiling them would add about 0.1 s to every command."""

import os
import stat
from contextlib import suppress
from pickle import UnpicklingError

import jinja2
from jinja2.bccache import Bucket

from distsim.core.version import VERSION


class _OptionalCache(jinja2.FileSystemBytecodeCache):
    """Jinja checks each file against its source. A file that cannot be read or written is compiled again."""

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError, EOFError, UnpicklingError):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


def open_template_cache() -> jinja2.BytecodeCache | None:
    """Return the cache, or None if its directory cannot be created or another user could put code in it."""
    directory = os.path.join(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), "distsim")
    if not os.path.isabs(directory):
        return None
    try:
        os.makedirs(directory, 0o700, exist_ok=True)
        status = os.lstat(directory)
    except OSError:
        return None
    if os.name == "posix" and (
        status.st_uid != os.getuid() or status.st_mode & (stat.S_IWGRP | stat.S_IWOTH)
    ):
        return None
    return _OptionalCache(directory, f"{VERSION}-{jinja2.__version__}-%s.jinja")
