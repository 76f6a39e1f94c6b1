"""Draws a `Chart`, for the results panel and the report."""

from dataclasses import replace
from html import escape

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt

from fracstudio.lengths import shown_factor, shown_unit
from fracstudio.messages import tr
from fracstudio.model.results import Chart, Series
from fracstudio.plots.axes import ValueAxis
from fracstudio.plots.key import ROW
from fracstudio.plots.pens import screen_pen, tinted
from fracstudio.plots.theme import Theme, category

MOST_POINTS = 3000
"""More points than this in one series are thinned evenly; they would only hide each other."""
TITLE_HEIGHT, LINE_WIDTH = 20, 1.6


def chart_plot(chart: Chart, theme: Theme, for_print: bool = False) -> pg.PlotItem:
    chart = _in_shown_units(chart)
    plot = pg.PlotItem(enableMenu=False, axisItems={side: ValueAxis(side) for side in ("bottom", "left")})
    plot.hideButtons()
    plot.setMouseEnabled(False, False)
    plot.setTitle(escape(chart.title), color=theme.text, size="9pt", bold=True)
    plot.titleLabel.updateMin = lambda: plot.titleLabel.setMinimumSize(0, 0)  # a long title must not widen the plot
    plot.titleLabel.updateMin()
    plot.titleLabel.setMaximumHeight(TITLE_HEIGHT)
    plot.layout.setRowFixedHeight(0, TITLE_HEIGHT)
    for side, label, logarithmic in (("bottom", chart.x_label, chart.log_x), ("left", chart.y_label, chart.log_y)):
        axis = plot.getAxis(side)
        axis.setPen(theme.muted)
        axis.setTextPen(theme.text)
        axis.logarithmic = logarithmic
        if label:
            axis.setLabel(escape(label), color=theme.text)
    plot.showGrid(x=not chart.x_ticks, y=True, alpha=0.15)
    plot.setLogMode(chart.log_x, chart.log_y)
    if chart.x_ticks:
        plot.getAxis("bottom").setTicks([list(enumerate(chart.x_ticks)), []])
    keyed = keyed_series(chart)
    legend = _legend(plot, theme, len(keyed)) if keyed else None
    for number, series in enumerate(chart.series):
        # In the dark the accent is too like the sixth colour.
        usual = category(number + (number >= 5)) if number else theme.accent
        item = _draw(plot, chart, series, series.color or usual, theme, for_print)
        if legend and series in keyed:
            legend.addItem(item, escape(series.name))
    if legend:
        _tighten(legend)
    if chart.diagonal:
        plot.addItem(pg.InfiniteLine((0, 0), 45, pg.mkPen(theme.muted, style=Qt.PenStyle.DashLine)), ignoreBounds=True)
        low, high = np.array(plot.vb.childrenBounds(), dtype=float).T
        if np.isfinite([low, high]).all():
            plot.setRange(xRange=(low.min(), high.max()), yRange=(low.min(), high.max()))
    return plot


def keyed_series(chart: Chart) -> list[Series]:
    """Those that the legend lists. One series alone needs no legend, and boxes are named on the axis."""
    named = [series for series in chart.series if series.name and series.style != "box"]
    return named if len(named) > 1 else []


def _legend(plot: pg.PlotItem, theme: Theme, entries: int) -> pg.LegendItem:
    """Beside the plot, where it hides no data."""
    legend = pg.LegendItem(labelTextColor=theme.text, labelTextSize="8pt", verticalSpacing=0, frame=False)
    legend.setColumnCount(1 + (entries - 1) // 9)
    plot.layout.addItem(legend, 2, 3, Qt.AlignmentFlag.AlignTop)
    plot.layout.setColumnStretchFactor(3, 0)
    return legend


def _tighten(legend: pg.LegendItem) -> None:
    """Rows as high as their text, so that the legend does not make the chart taller."""
    for sample, label in legend.items:
        sample.setScale(ROW / sample.boundingRect().height())
        sample.setFixedHeight(ROW)
        label.item.document().setDocumentMargin(1)
        label.updateMin()
    legend.layout.setContentsMargins(6, 0, 4, 0)
    legend.setMaximumSize(legend.layout.effectiveSizeHint(Qt.SizeHint.PreferredSize))


def _draw(
    plot: pg.PlotItem, chart: Chart, series: Series, color: str, theme: Theme, for_print: bool
) -> pg.GraphicsObject:
    x, y = np.asarray(series.x, float), np.asarray(series.y, float)
    wash = tinted(color, 2 / 3)
    match series.style:
        case "line":
            stroke = pg.mkPen(color, width=LINE_WIDTH) if for_print else screen_pen(color, LINE_WIDTH)
            return plot.plot(x, y, pen=stroke, connect="finite", antialias=True)
        case "points" | "marks":
            step, large = 1 + len(x) // MOST_POINTS, series.style == "marks"
            look = {"symbol": "d" if large else "o", "symbolSize": 12 if large else 6, "symbolBrush": wash}
            return plot.plot(x[::step], y[::step], pen=None, symbolPen=theme.text if large else None, **look)
        case "bars":
            sharing = [other for other in chart.series if other.style == "bars" and np.isin(other.x, x).any()]
            width = 0.75 * (np.diff(np.unique(x)).min() if len(set(x)) > 1 else 1) / max(len(sharing), 1)
            shift = (sharing.index(series) - (len(sharing) - 1) / 2) * width if sharing else 0
            bars = pg.BarGraphItem(x=x + shift, height=np.nan_to_num(y), width=width, brush=wash, pen=pg.mkPen(None))
            plot.addItem(bars)
            return bars
        case "box":
            return _box(plot, x[0], y[np.isfinite(y)], wash, theme)


def _box(plot: pg.PlotItem, at: float, values: np.ndarray, fill: object, theme: Theme) -> pg.GraphicsObject:
    """The quartiles and median, with whiskers to the 5th and 95th percentiles."""
    least, low, median, high, most = np.percentile(values, [5, 25, 50, 75, 95]) if len(values) else [np.nan] * 5
    left, right = at - 0.28, at + 0.28
    bottom, top = np.log10([low, high]) if plot.getAxis("left").logarithmic else (low, high)
    plot.addItem(pg.BarGraphItem(x0=[left], x1=[right], y0=[bottom], y1=[top], brush=fill, pen=pg.mkPen(None)))
    x = [at, at, np.nan, at, at, np.nan, left, right, np.nan, left, right, right, left, left]
    y = [least, low, np.nan, high, most, np.nan, median, median, np.nan, low, low, high, high, low]
    return plot.plot(x, y, pen=theme.text, connect="finite")


def _in_shown_units(chart: Chart) -> Chart:
    if not any(chart.length_units):
        return chart
    x_label, y_label = (
        tr("{title} ({unit})", title=label, unit=shown_unit(unit)) if unit else label
        for label, unit in zip((chart.x_label, chart.y_label), chart.length_units, strict=True)
    )
    x_factor, y_factor = map(shown_factor, chart.length_units)
    series = tuple(replace(each, x=each.x * x_factor, y=each.y * y_factor) for each in chart.series)
    return replace(chart, x_label=x_label, y_label=y_label, series=series)
