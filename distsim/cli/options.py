"""Options that several commands share, and the decorator that spreads groups of them into a signature."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import is_dataclass
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from distsim.io.destination import Format

Word = Annotated[str, Argument(metavar="WORD", help="A noun, verb or adjective, in its dictionary form.")]
Encoding = Annotated[str, Option(help="Encoding of the input: utf-8, cp932, euc-jp or utf-16.")]
Threads = Annotated[int | None, Option(help="Cores to use.", show_default="all", rich_help_panel="Machine")]
MemoryLimit = Annotated[
    str | None,
    Option(
        metavar="SIZE",
        help="Memory for the SQL engine, such as 2GB. The rest spills to a temporary directory.",
        rich_help_panel="Machine",
    ),
]
OutputFormat = Annotated[
    Format | None,
    Option("--format", help="Default: a table on a terminal, otherwise TSV.", rich_help_panel="Output"),
]
Output = Annotated[
    Path | None,
    Option(
        "--output",
        "-o",
        help="Write to this file. Its extension selects the format.",
        rich_help_panel="Output",
    ),
]
SkipBadLines = Annotated[
    bool,
    Option("--skip-bad-lines", help="Skip invalid lines, and report their number.", rich_help_panel="Source"),
]
MinScore = Annotated[
    float | None, Option(help="Leave out the rows with a lower score.", rich_help_panel="Output")
]


def declare_top_option(help: str) -> Any:
    return Option(help=help, rich_help_panel="Output")


def expand_option_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Expose the fields of each dataclass parameter as options, and pass the command the instance."""
    parameters = inspect.signature(command).parameters
    groups: dict[str, Any] = {
        name: p.annotation for name, p in parameters.items() if is_dataclass(p.annotation)
    }
    fields = {name: inspect.signature(group).parameters for name, group in groups.items()}

    @functools.wraps(command)
    def run_command(**values: Any) -> None:
        instances = {
            name: groups[name](**{field: values.pop(field) for field in fields[name]}) for name in groups
        }
        command(**instances, **values)

    flattened = [
        p.replace(kind=p.KEYWORD_ONLY)
        for name in parameters
        for p in fields.get(name, {name: parameters[name]}).values()
    ]
    run_command.__dict__["__signature__"] = inspect.Signature(flattened)
    run_command.__annotations__ = {p.name: p.annotation for p in flattened}
    return run_command
