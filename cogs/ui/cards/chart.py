"""The prognosis as a picture. Importing this loads matplotlib, so it's imported only to draw."""

import io
import warnings
from collections.abc import Mapping
from typing import Any

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from cogs.ui.format.text import clip
from rules.advice.patient.solving import Curve, Outlook, reached
from rules.advice.words.estimates import WORTH_SAYING
from rules.values.gametime import DAY, HOUR, MINUTE

# The picture brings its own background, so it reads the same in dark and light themes.
PAPER, INK, GRID = "#1e1f22", "#f2f3f5", "#3f4147"
# Okabe and Ito's colours, each with its own dashes, so that no reader depends on colour alone.
STROKES: tuple[tuple[str, Any], ...] = (
    ("#56b4e9", "-"),
    ("#f0e442", "--"),
    ("#cc79a7", "-."),
    ("#009e73", (0, (8, 1))),
    ("#e69f00", ":"),
    (INK, (0, (2, 3))),
)
FONT_SIZE = 17
UNITS = {DAY: "days", HOUR: "h", MINUTE: "min", 1: "s"}
"""The units of game time for an axis, the longest first."""
HALF_A_LINE = 20
"""The longest label, in letters, with which the legend has room for two columns."""


def _last_day(curves: list[Curve], share: float) -> float:
    """The day at which the axis ends: a little after every curve has reached this share of its final height."""
    drawn = [curve for curve in curves if reached(curve) >= WORTH_SAYING]
    ends = [next(day for day, value in curve if value >= share * reached(curve) - 1e-9) for curve in drawn]
    return max(ends, default=0) * 1.15 or 1


def _tick(time: float, unit: int) -> str:
    if not time:
        return "now"
    return "1 day" if (time, unit) == (1, DAY) else f"{time:g} {UNITS[unit]}"


def _panel(axes: Axes, title: str, curves: list[Curve], last_day: float) -> None:
    unit = next((unit for unit in UNITS if last_day * DAY >= 2 * unit), 1)
    scale = DAY / unit
    for curve, (colour, dashes) in zip(curves, STROKES, strict=False):
        steps = [(0.0, 0.0), *(step for step in curve if step[0] <= last_day)]
        days, values = zip(*steps, (last_day, steps[-1][1]), strict=True)
        axes.step([day * scale for day in days], values, where="post", color=colour, linestyle=dashes, linewidth=3)
    axes.set(facecolor=PAPER, xlim=(0, last_day * scale))
    axes.set_title(title, color=INK, fontsize=FONT_SIZE + 2, loc="left", fontweight="bold")
    axes.tick_params(colors=INK, labelsize=FONT_SIZE, length=0)
    axes.grid(color=GRID)
    axes.spines[:].set_visible(False)
    axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda time, _: _tick(time, unit)))
    axes.yaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], min_n_ticks=3))
    highest = max(reached(curve, last_day) for curve in curves) or 1
    axes.set_ylim(-0.03 * highest, 1.08 * highest)
    axes.yaxis.set_major_formatter(FuncFormatter(lambda chance, _: f"{chance * 100:.3g}%"))


def figure_of(plans: Mapping[str, Outlook]) -> Figure:
    incurable = all(plan.left or not plan.well for plan in plans.values())
    recoveries = [plan.recovery if incurable else plan.well for plan in plans.values()]
    deaths = [plan.death for plan in plans.values()]
    title = "As well as they will get" if incurable else "Chance of being well"
    panels = [(title, recoveries, _last_day(recoveries, 0.9))]
    # Deaths can come far sooner or later than recoveries, so they have an axis of their own.
    if max(map(reached, deaths)) >= WORTH_SAYING:
        panels.append(("Chance of death", deaths, _last_day(deaths, 0.98)))

    figure = Figure(figsize=(7, 3.6 + 1.6 * len(panels)), dpi=120, facecolor=PAPER, layout="constrained")
    grid = figure.subplots(len(panels), squeeze=False, height_ratios=[3, 2][: len(panels)])[:, 0]
    for axes, (title, curves, last_day) in zip(grid, panels, strict=True):
        _panel(axes, title, curves, last_day)
    labels = [clip(name.lstrip("_"), 2 * HALF_A_LINE) for name in plans]
    columns = 2 if max(map(len, labels)) <= HALF_A_LINE else 1
    legend = figure.legend(
        grid[0].lines,
        labels,
        loc="outside lower center",
        ncols=columns,
        frameon=False,
        labelcolor=INK,
        fontsize=FONT_SIZE,
    )
    for text in legend.get_texts():
        text.set_parse_math(False)  # A medicine's name can have dollar signs.
    return figure


def draw(plans: Mapping[str, Outlook]) -> bytes:
    picture = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):  # The font may lack a name's letters. The words above have it.
        FigureCanvasAgg(figure_of(plans)).print_png(picture)  # type: ignore[no-untyped-call]
    return picture.getvalue()
