"""A method's charts, such as the analyses of `emotion`, as plotly figures in the app's colours."""

import html
from collections.abc import Sequence

import plotly.graph_objects as go

from ladeca.classifiers.reasons import Chart

TEXT, FAINT, LINE, PANEL, ACCENT = "#e9e7e2", "#a3a19c", "#3c3c3e", "#1e1e1f", "#d9be7a"
BASELINE = "#c4453c"  # shows on the bars and on the ground
SERIES = (ACCENT, "#6fa8dc", "#e08a7c", "#7cc49a", "#b79ad8", "#c9c7c2", "#5fc4c9", "#d98cb8")
ROW_PIXELS, BAR_PIXELS, MARGIN_PIXELS = 22, 11, 90


def figure_of(chart: Chart) -> go.Figure:
    """The chart without its title and caption, which the page sets as text. Its height suits its rows."""
    number = ".1%" if chart.percent else ".3~f"
    figure = _heatmap(chart, number) if chart.kind == "heatmap" else _bars(chart, number)
    bars = len(chart.series) if chart.kind == "bars" else 1
    figure.update_layout(
        template="none",
        height=MARGIN_PIXELS + len(chart.rows) * max(ROW_PIXELS, BAR_PIXELS * bars),
        margin={"l": 8, "r": 16, "t": 24, "b": 8},
        paper_bgcolor="rgba(0,0,0,0)",
        plot_bgcolor="rgba(0,0,0,0)",
        font={"color": TEXT, "family": "Inter, system-ui, sans-serif", "size": 12},
        hoverlabel={"bgcolor": PANEL, "font": {"color": TEXT}},
        legend={"orientation": "h", "yanchor": "bottom", "y": 1},
        showlegend=bars > 1,
    )
    figure.update_xaxes(automargin=True, fixedrange=True, gridcolor=LINE, zerolinecolor=FAINT)
    figure.update_yaxes(
        automargin=True,
        fixedrange=True,
        type="category",
        autorange="reversed",
        dtick=1,
        ticksuffix="  ",
        showgrid=False,
    )
    return figure


def _bars(chart: Chart, number: str) -> go.Figure:
    figure = go.Figure()
    for index, (name, values) in enumerate(chart.series.items()):
        spread = {"array": list(chart.spread[name]), "color": FAINT, "thickness": 1} if name in chart.spread else None
        figure.add_bar(
            x=list(values),
            y=_plain(chart.rows),
            name=_plain([name])[0],
            orientation="h",
            marker_color=SERIES[index % len(SERIES)],
            error_x=spread,
            hovertemplate=f"%{{y}}: %{{x:{number}}}<extra></extra>",
        )
    if chart.baseline:
        name, value = chart.baseline
        figure.add_vline(value, line={"color": BASELINE, "dash": "dash", "width": 2})
        figure.add_annotation(x=value, y=1, yref="paper", yanchor="bottom", text=_plain([name])[0], showarrow=False)
    figure.update_xaxes(title=_plain([chart.axis])[0], tickformat=".0%" if chart.percent else None)
    return figure


def _heatmap(chart: Chart, number: str) -> go.Figure:
    signed = any(value < 0 for values in chart.series.values() for value in values)
    cells = go.Heatmap(
        z=[list(row) for row in zip(*chart.series.values(), strict=True)],
        x=_plain(list(chart.series)),
        y=_plain(chart.rows),
        colorscale=["#2f6394", PANEL, "#86692a"] if signed else [PANEL, "#86692a"],
        zmid=0 if signed else None,
        xgap=1,
        ygap=1,
        showscale=False,
        texttemplate=f"%{{z:{'.0%' if chart.percent else '.2f'}}}",
        textfont={"color": TEXT},
        hovertemplate=f"%{{y}}, %{{x}}: %{{z:{number}}}<extra></extra>",
    )
    return go.Figure(cells).update_xaxes(type="category", side="top", showgrid=False)


def _plain(texts: Sequence[str]) -> list[str]:
    """Plotly reads tags and links in its labels, and the classes' names are the user's text."""
    return [html.escape(text, quote=False) for text in texts]
