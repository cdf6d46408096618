"""The `distsim` command. Each module parses a command's options, calls the API and writes results."""

from distsim.cli.process import main

__all__ = ["main"]
