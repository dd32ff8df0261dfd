from matplotlib.backends.backend_agg import FigureCanvasAgg

from cogs.ui.cards import chart, prognosis
from rules.d6.core import ailments
from rules.d6.treatments import medicine
from tests.support.d6 import wound


def legend_of(table):
    figure = chart.figure_of({name: plan.outlook for name, plan in prognosis.plans(table.advice("Thannik")).items()})
    FigureCanvasAgg(figure).draw()
    box = figure.legends[0].get_window_extent()
    assert 0 <= box.x0 < box.x1 <= figure.bbox.x1
    return [text.get_text() for text in figure.legends[0].get_texts()]


def test_the_legend_names_each_plan_as_the_words_do_and_fits_the_picture(d6):
    d6.do(wound("mortally wounded", dying=True))
    labels = legend_of(d6)
    assert labels == list(prognosis.plans(d6.advice("Thannik"))) and labels[-1] == "Unaided"


def test_a_name_in_the_legend_is_only_text(d6):
    d6.do(medicine.define(r"_$\nothing{$", None, None, "Itch"))
    d6.do(ailments.add("Itch", "Thannik", None, False))
    d6.do(wound("wounded"))
    assert r"$\nothing{$" in legend_of(d6)


def test_each_axis_has_a_unit_that_suits_it(d6):
    """The dying are dead within 13 rounds of five seconds, and bacta takes 1D days."""
    d6.do(wound("mortally wounded", dying=True))
    found = prognosis.plans(d6.advice("Thannik"))
    best = next(iter(found))
    figure = chart.figure_of({name: found[name].outlook for name in (best, "Unaided")})
    units = [{tick.get_text().split()[-1] for tick in axes.get_xticklabels()[2:]} for axes in figure.axes]
    assert units[0] <= {"days", "h"} and units[1] == {"s"}
