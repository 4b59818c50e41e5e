"""Line plots as SVG."""

from collections.abc import Mapping
from itertools import cycle
from pathlib import Path
from typing import Any

Lines = Mapping[str, Mapping[Any, float]]
"""The points of each named line."""


def plot(path: Path, title: str, x_label: str, panels: Mapping[str, Lines]) -> None:
    """The panels side by side, with the last one's legend."""
    from matplotlib import rc_context  # slow to import
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 3.2), layout="constrained")
    figure.suptitle(title)
    row = figure.subplots(1, len(panels), squeeze=False)[0]
    for axes, (heading, lines) in zip(row, panels.items(), strict=True):
        for (name, points), marker in zip(lines.items(), cycle("os^Dv")):
            axes.plot(list(points), list(points.values()), marker=marker, markersize=4, label=name)
        axes.set(title=heading, xlabel=x_label)
        axes.grid(alpha=0.3)
    if len(lines) > 1:
        axes.legend()
    # Text stays text, and the same scores give the same file.
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "cdp"}):
        figure.savefig(path, metadata={"Date": None})
