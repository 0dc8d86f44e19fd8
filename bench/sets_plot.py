"""Plot time against memory for the sets engines and their peers."""

from collections.abc import Mapping
from pathlib import Path

from bench.harness import Measurement


def save_plot(path: Path, panels: Mapping[str, Mapping[str, Measurement]]) -> None:
    """Save one panel per shape with one point per program, in the format of `path`'s suffix."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure
    from matplotlib.ticker import StrMethodFormatter

    figure = Figure(figsize=(9, 3.8), layout="constrained")
    for panel_number, (title, points) in enumerate(panels.items(), 1):
        axes = figure.add_subplot(1, len(panels), panel_number)
        for name, point in points.items():
            is_wordlore = "engine" in name
            coordinates = (point.megabytes, point.seconds)
            axes.scatter(*coordinates, color="#3949ab" if is_wordlore else "#757575", zorder=2)
            offset = (6, -10) if name.startswith("disk") and panel_number == 1 else (6, 2)
            axes.annotate(name, coordinates, xytext=offset, textcoords="offset points")
        axes.set(title=title, xscale="log", yscale="log", xlim=(5, 10_000), ylim=(0.002, 80))
        axes.set(xlabel="Peak resident memory (MB)", ylabel="Whole command (seconds)")
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_formatter(StrMethodFormatter("{x:g}"))
        axes.grid(color="#e6e6e6")
        axes.spines[["top", "right"]].set_visible(False)
    path.parent.mkdir(parents=True, exist_ok=True)
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "wordlore"}):
        figure.savefig(path, metadata={"Date": None} if path.suffix == ".svg" else None)
