"""The charts of the experiment report, as inline SVG."""

import io
import warnings
from collections.abc import Mapping
from typing import Any

import matplotlib
from markupsafe import Markup
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter

from distsim.evaluation.experiment import Records

# Text stays text, so that the browser supplies the Japanese font. The grey suits light and dark pages.
_GREY = "#888888"
_STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "font.size": 9,
    "axes.prop_cycle": f"cycler(color={[_GREY, '#0072b2', '#e69f00', '#009e73', '#cc79a7']})",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "grid.alpha": 0.3,
    "legend.frameon": False,
    **dict.fromkeys(("text.color", "axes.edgecolor", "axes.labelcolor", "xtick.color", "ytick.color"), _GREY),
}


def render_chart(
    series: Mapping[str, Records], x: str, y: str, x_label: str, scatter: Records | None = None
) -> Markup:
    """Plot column `y` against `x`, one line per series. `scatter` adds background points and a log axis."""
    with (
        matplotlib.rc_context({**_STYLE, "svg.hashsalt": f"{x} {y}"}),
        warnings.catch_warnings(action="ignore", category=UserWarning),  # No Japanese glyphs; no data.
    ):
        figure = Figure(figsize=(5, 3.2), layout="constrained")
        axes = figure.subplots()
        if scatter and any(points := _select_points(scatter, x, y)):
            axes.scatter(*points, s=6, color=_GREY, alpha=0.4, linewidths=0, label="every set")
            axes.set_xscale("log", base=2)
        for label, records in series.items():
            axes.plot(
                *_select_points(records, x, y), marker="o", clip_on=False, label=label if records else None
            )
        axes.set_xlabel(x_label)
        axes.set_ylim(bottom=0)
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_formatter(FuncFormatter(_format_tick))
        figure.legend(loc="outside lower center", ncols=4, columnspacing=1)
        stream = io.StringIO()
        metadata = dict.fromkeys(("Creator", "Date", "Format", "Type"))
        figure.savefig(stream, format="svg", transparent=True, metadata=metadata)
    svg = stream.getvalue()
    return Markup(svg[svg.index("<svg") :])


def _select_points(records: Records, x: str, y: str) -> tuple[list[float], list[float]]:
    complete = [record for record in records if None not in (record[x], record[y])]
    return [record[x] for record in complete], [record[y] for record in complete]


def _format_tick(value: float, _position: int) -> str:
    return (
        f"{value / 1e6:.4g}M" if value >= 1e6 else f"{value / 1e3:.4g}k" if value >= 1e3 else f"{value:.4g}"
    )
