"""Dispatching a command line, and reporting a failure as one message."""

import importlib
import sys
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from distsim.core.errors import DistsimError, escape_controls
from distsim.core.version import VERSION
from distsim.engine.errors import translate_errors

# The module of each command. It defines a function with the command's name or, for a group, a Typer `app`.
COMMAND_MODULES = {
    "query": "rankings",
    "build": "build",
    "ingest": "ingest",
    "thesaurus": "rankings",
    "similar": "lookups",
    "compare": "lookups",
    "profile": "lookups",
    "examples": "examples",
    "senses": "senses",
    "clusters": "lookups",
    "stats": "lookups",
    "export": "export",
    "review": "review",
    "serve": "serve",
    "sql": "sql",
    "evaluate": "evaluate",
    "experiment": "experiment",
    "extract": "extract",
    "brackets": "brackets",
}

_EXAMPLES = """Examples:

distsim query --particles 6

distsim build my-texts && distsim similar 犬

distsim ingest counts.ncv && distsim thesaurus --output thesaurus.parquet
"""


class _Command(TyperCommand):
    """Adds two rules to the parser.

    An option shown as `--gold FILE...` takes every argument up to the next option. An option that names one
    file cannot be given two, since one of them would be ignored.
    """

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        options = {name: p for p in self.params for name in p.opts if name.startswith("-")}
        expanded: list[str] = []
        paths = defaultdict[str, set[str]](set)
        name, value_count = "", 0
        for argument in args:
            if is_option := argument.startswith("-") and argument != "-":
                name, value_count = argument.partition("=")[0], 0
            if (option := options.get(name)) and (not is_option or "=" in argument):
                value_count += 1
                if (option.metavar or "").endswith("..."):
                    expanded += [name] * (value_count > 1)
                elif value_count == 1 and not option.multiple and _takes_path(option):
                    paths[option.opts[0]].add(argument.removeprefix(f"{name}="))
            expanded.append(argument)
        for name, values in paths.items():
            if len(values) > 1:
                raise DistsimError(f"{name} takes one path, but was given {' and '.join(sorted(values))}.")
        return super().parse_args(ctx, expanded)


def _takes_path(option: Any) -> bool:
    return option.type_descriptor.annotation is Path or option.metavar in ("FILE", "PATH", "DIR")


def _print_version(requested: bool) -> None:
    if requested:
        print(f"distsim {VERSION}")
        raise typer.Exit


def _declare_global_options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """A thesaurus from Japanese text, or from (noun, case particle, verb, count) files."""


def build_application(names: Iterable[str] = COMMAND_MODULES) -> typer.Typer:
    """Return the application with only the commands in `names`, since importing all of them is slow."""
    application = typer.Typer(
        callback=_declare_global_options,
        epilog=_EXAMPLES,
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for name in names:
        module = importlib.import_module(f"distsim.cli.{COMMAND_MODULES[name]}")
        if group := getattr(module, "app", None):
            for command in group.registered_commands:
                command.cls = _Command
            application.add_typer(group, name=name)
        else:
            application.command(name, cls=_Command)(getattr(module, name))
    return application


def run_command(arguments: list[str] | None = None) -> int:
    """Run a command line and return its exit status.

    Without `arguments`, typer reads sys.argv itself, which is when it expands wildcards on Windows.
    """
    first = (sys.argv[1:] if arguments is None else arguments)[:1]
    names = ["query"] if first == ["--version"] else [name for name in first if name in COMMAND_MODULES]
    try:
        with translate_errors():
            build_application(names or COMMAND_MODULES)(arguments, prog_name="distsim")
    except SystemExit as stop:
        # typer exits with a failure status on a closed pipe, but `| head` is not a failure.
        return 0 if isinstance(stop.__context__, BrokenPipeError) else int(stop.code or 0)
    except KeyboardInterrupt:
        return 130
    except DistsimError as error:
        print(f"Error: {escape_controls(str(error))}", file=sys.stderr)
        return 1
    return 0
