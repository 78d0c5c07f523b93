from ladeca.classifiers.reasons import Chart
from ladeca_app.web.plots import figure_of

SERIES = {"glad": [0.1, 0.2, 0.3], "<b>sad</b>": [-0.4, 0.5, 0.6]}


def test_bars_carry_their_values_whiskers_and_baseline():
    chart = Chart("", "", ["a", "b", "c"], SERIES, baseline=("chance", 0.25), spread={"glad": [0.01, 0.02, 0.03]})

    figure = figure_of(chart)

    assert [list(bars.x) for bars in figure.data] == list(SERIES.values())
    assert [bars.error_x.array for bars in figure.data] == [(0.01, 0.02, 0.03), None]
    assert (figure.layout.shapes[0].x0, figure.layout.annotations[0].text) == (0.25, "chance")


def test_a_heatmap_has_a_column_for_each_series_and_shows_names_as_typed():
    (cells,) = figure_of(Chart("", "", ["a", "b", "c"], SERIES, kind="heatmap")).data

    assert list(cells.z[0]) == [0.1, -0.4]
    assert cells.x == ("glad", "&lt;b&gt;sad&lt;/b&gt;")
