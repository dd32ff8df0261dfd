"""The prognosis as a picture. Importing this loads matplotlib, so it's imported only to draw."""

import io
from typing import Any

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from rules.engine.reports import Curve, Prognosis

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


def _last_day(prognosis: Prognosis) -> float:
    """Far enough to show nine tenths of where each plan ends up."""
    curves = [curve for plan in prognosis.plans for curve in (plan.recovery, plan.death) if curve]
    days = [next(day for day, value in c if value >= 0.9 * c[-1][1]) for c in curves if c[-1][1] >= 0.005]
    return max(days, default=prognosis.horizon) * 1.15 or 1


def _panel(axes: Axes, title: str, curves: list[Curve], names: list[str], last_day: float, chances: bool) -> None:
    for curve, name, (colour, dashes) in zip(curves, names, STROKES, strict=False):
        steps = [*([(0.0, 0.0)] if chances else []), *(step for step in curve if step[0] <= last_day)]
        days, values = zip(*steps, (last_day, steps[-1][1]), strict=True)
        axes.step(days, values, where="post", color=colour, linestyle=dashes, linewidth=3, label=name)
    axes.set(facecolor=PAPER, xlim=(0, last_day))
    axes.set_title(title, color=INK, fontsize=FONT_SIZE + 2, loc="left", fontweight="bold")
    axes.tick_params(colors=INK, labelsize=FONT_SIZE, length=0)
    axes.grid(color=GRID)
    axes.spines[:].set_visible(False)
    axes.xaxis.set_major_locator(MaxNLocator(6))
    axes.yaxis.set_major_locator(MaxNLocator("auto", integer=not chances, steps=[1, 2, 5, 10], min_n_ticks=3))
    if chances:
        axes.yaxis.set_major_formatter(FuncFormatter(lambda chance, _: f"{chance * 100:.3g}%"))


def draw(prognosis: Prognosis) -> bytes:
    plans, last_day = prognosis.plans, _last_day(prognosis)
    if plans[0].hit_points:
        panels = [("Hit points, on average", [plan.hit_points for plan in plans], False)]
    else:
        panels = [("Chance of full recovery", [plan.recovery for plan in plans], True)]
        if any(plan.death for plan in plans):
            panels.append(("Chance of death", [plan.death for plan in plans], True))
    figure = Figure(figsize=(7, 3.8 + 1.2 * len(panels)), dpi=120, facecolor=PAPER, layout="constrained")
    grid = figure.subplots(len(panels), sharex=True, squeeze=False, height_ratios=[3, 2][: len(panels)])[:, 0]
    for axes, (title, curves, chances) in zip(grid, panels, strict=True):
        _panel(axes, title, curves, [plan.name for plan in plans], last_day, chances)
    grid[-1].set_xlabel("Game days from now", color=INK, fontsize=FONT_SIZE)
    handles, labels = grid[0].get_legend_handles_labels()
    figure.legend(
        handles, labels, loc="outside lower center", ncols=2, frameon=False, labelcolor=INK, fontsize=FONT_SIZE
    )
    picture = io.BytesIO()
    FigureCanvasAgg(figure).print_png(picture)  # type: ignore[no-untyped-call]
    return picture.getvalue()
