"""Curves in percent, as a picture."""

from collections.abc import Mapping
from pathlib import Path

from matplotlib.figure import Figure

from mdp_cli.atomic import replacing
from mdp_cli.errors import InputError
from mdp_cli.scoring.curves import Curve

_FORMATS = ("png", "svg", "pdf")


def plot_format(path: Path) -> str:
    """The format that a file's suffix asks for."""
    suffix = path.suffix.lower().removeprefix(".")
    if suffix not in _FORMATS:
        raise InputError(f"{path}: a plot's name must end in .png, .svg or .pdf")
    return suffix


def write_plot(curves: Mapping[str, Curve], x_title: str, y_title: str, path: Path) -> None:
    """Each curve is drawn in steps, and its name goes in the legend."""
    figure = Figure(figsize=(6, 4.5), dpi=120, layout="constrained")
    axes = figure.subplots()
    for name, curve in curves.items():
        # The first point's height holds from the axis on, so that a lone point shows too.
        points = [(0, height) for _, height in curve[:1]] + curve
        axes.step([x for x, _ in points], [y for _, y in points], where="pre", label=name)
    axes.set(xlabel=f"{x_title} (%)", ylabel=f"{y_title} (%)", xlim=(0, 100), ylim=(None, 101))
    axes.grid(alpha=0.3)
    axes.legend(loc="lower left")
    with replacing(path) as scratch:
        figure.savefig(scratch, format=plot_format(path))
