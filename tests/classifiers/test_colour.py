"""ANYXI, C-LAD and derived clauses, on tables of traits small enough to work out by hand."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis.extra.numpy import arrays
from hypothesis.strategies import sampled_from
from sklearn.base import clone

from drawn_figures import split
from ladeca.classifiers.colour import Anyxi, CLad, Clauses
from ladeca.classifiers.state import State
from ladeca.descriptors.colour_names import colour_names
from ladeca.descriptors.colour_traits import TRAITS
from ladeca.descriptors.describing import describe
from ladeca.descriptors.table import Table
from ladeca.errors import LadecaError
from ladeca.progress import silent

BAROQUE, IMPRESSIONISM, POST = STYLES = ("Baroque", "Impressionism", "Post-Impressionism")
LABELS = np.repeat(STYLES, 3)
METHODS = [Anyxi(), Anyxi("product", "geometric"), CLad(), Clauses()]
every_method = pytest.mark.parametrize("method", METHODS, ids=repr)


def row(baroque=0.1, impressionist=0.1, post=0.1, **single):
    """One value for the four traits of each style, but for those that are named."""
    values = dict(zip(TRAITS, np.repeat([baroque, impressionist, post], 4), strict=True)) | single
    return np.array(list(values.values()))


# A style's own traits are 0.2, 0.4 and 0.9: mean 0.5, median 0.4, geometric mean 0.416. All others are 0.1.
TABLE = np.array([row(**{style: x}) for style in ("baroque", "impressionist", "post") for x in (0.2, 0.4, 0.9)])


def fitted(method):
    return clone(method).fit(TABLE, LABELS)


def literals(method):
    return [[condition.literal for condition in clause] for clause in method.clauses_]


@pytest.mark.parametrize(("average", "r"), [("mean", 0.5), ("median", 0.4), ("geometric", 0.072 ** (1 / 3))])
def test_anyxi_in_its_six_variants(average, r):
    picture = [row(0.3, 0.9, 0.0)]

    assert fitted(Anyxi("rpl", average)).memberships(picture)[0] == pytest.approx([1 - 4 * (r - 0.3), 1, 0])
    assert fitted(Anyxi("product", average)).memberships(picture)[0] == pytest.approx([(0.3 / r) ** 4, 1, 0])


@pytest.mark.parametrize("logic", ["rpl", "product"])
def test_one_zero_makes_a_geometric_atom_always_true_but_no_sign_for_the_reader(logic):
    table = TABLE.copy()
    table[3, TRAITS.index("bluish")] = 0
    method, picture = Anyxi(logic, "geometric").fit(table, LABELS), row(0, 0.5, 0, bluish=0)

    assert method.memberships([picture])[0, 1] == 1
    assert "bluish" in method.evidence(picture, IMPRESSIONISM)
    assert "blues" not in " ".join(method.explain(picture).lay)


def test_an_explanation_fires_at_the_mean_of_its_atom_which_is_below_the_threshold():
    # The training atoms are 0.7, 0.9 and 1. Their mean is reached at x = 0.367.
    picture = row(darkness=0.37, no_paleness=0.36, contrast=0.9)

    assert fitted(Anyxi()).evidence(picture, BAROQUE) == ["darkness", "contrast"]


def test_the_tie_solver_decides_between_equal_memberships():
    method, picture = fitted(Anyxi()), row(0.6, 0.0, 0.8, warmth=0.5)
    averages = 4 * (0.5 + 0.4 + 0.072 ** (1 / 3))
    # Baroque has its flag by red_colours. Post-Impressionism is too vivid for its own, but lies further ahead.
    expected = [0.35 + 0.2 + 0.45 * (7.2 - averages), 0.45 * -averages, 0.35 + 0.45 * (8.7 - averages)]

    assert method.memberships([picture]).tolist() == [[1, 0, 1]]
    assert method.tie_scores([picture])[0] == pytest.approx(expected)
    assert method.predict([picture]) == [POST]
    assert method.predict_proba([picture]).astype(np.float32).argmax() == 2
    assert "tie solver" in " ".join(method.explain(picture).expert)


def test_the_counts_of_interpretability():
    assert fitted(Anyxi()).interpretability() == (3, 15, 15)
    assert "3 rules, with 15 conditions and conclusions, and 15 concepts" in fitted(Anyxi()).summary()[-1]


def test_a_style_gets_its_own_rule_by_name_even_where_the_pictures_disagree():
    method = Anyxi().fit(TABLE, np.repeat(["post impressionist", "Flemish baroque", "Impressionnisme"], 3))

    assert dict(zip(method.classes_, (clause[0] for clause in literals(method)), strict=True)) == {
        "Flemish baroque": "darkness",
        "Impressionnisme": "hues",
        "post impressionist": "vividness",
    }
    assert "expects “Flemish baroque” to have more dark colour" in " ".join(method.summary())


@pytest.mark.parametrize("method", [Anyxi, CLad])
def test_other_classes_get_the_nearest_rule_and_are_told_so(method):
    chosen = method().fit(TABLE[3:], np.repeat(["z", "a"], 3))

    assert [clause[0] for clause in literals(chosen)] == ["vividness", "hues"]
    assert "“z” is given the rule that was written for Impressionism" in " ".join(chosen.summary())


@pytest.mark.parametrize("method", [Anyxi, CLad])
def test_three_rules_cannot_tell_four_classes(method):
    with pytest.raises(LadecaError, match=r"cannot tell 4 classes apart.*“clauses”"):
        method().fit(TABLE[:8], np.repeat(list("abcd"), 2))


def test_a_wrong_setting_gets_the_choices():
    with pytest.raises(LadecaError, match="mean, median, geometric"):
        fitted(Anyxi(average="mode"))


@every_method
@pytest.mark.parametrize("table", [TABLE[:, :11], 100 * TABLE])
def test_a_table_that_holds_no_traits_is_refused(method, table):
    with pytest.raises(LadecaError, match="twelve columns, each from 0 to 1"):
        clone(method).fit(table, LABELS)


def test_c_lad_calibrates_and_weighs():
    # Baroque is ahead by 0.6, 0.3, 0 and -0.3. The means are 0.5, 0.4, 0.3, 0.2 and eight of 0.3, so theirs is 19/60.
    even = row(0.3, 0.3, 0.3)
    method = CLad().fit([row(0.3, 0.3, 0.3, darkness=0.9, no_paleness=0.6, red_colours=0), even, even], STYLES)
    picture = row(1, 0.3, 0.3, darkness=0.1)

    np.testing.assert_allclose(method.weights_, [[2 / 3, 1 / 3, 0, 0], [0.25] * 4, [0.25] * 4])
    assert method.calibrated([picture])[0, :5] == pytest.approx([0, 55 / 60, 1, 1, 19 / 60])
    assert method.memberships([picture])[0] == pytest.approx([55 / 180, 19 / 60, 19 / 60])
    assert method.evidence(picture, BAROQUE) == ["no_paleness"]
    assert method.interpretability() == (3, 13, 13)


@pytest.mark.parametrize(("impressionist", "second"), [(0.64, []), (0.66, [IMPRESSIONISM])])
def test_c_lad_gives_a_second_opinion_within_fifteen_hundredths(impressionist, second):
    method, picture = fitted(CLad()), row(0.8, impressionist)  # all traits have one mean, so none is shifted

    assert method.opinions([picture]) == [(BAROQUE, second)]
    assert ("Second opinion: it may be “Impressionism”" in method.explain(picture).lay[-1]) == bool(second)
    assert list(method.measures([picture], np.array([IMPRESSIONISM])).values()) == [len(second)] * 2


def test_c_lad_leaves_a_tie_unclassified():
    method, picture = fitted(CLad()), row(0.1, 0.7, 0.7)

    assert method.opinions([picture]) == [(None, [IMPRESSIONISM, POST])]
    assert "could not be classified" in method.explain(picture).lay[0]


def two_classes():
    """Only darkness and warmth vary. "night" has the means 0.8 and 0.2, and "day" 0.2 and 0.4."""
    table = [row(darkness=dark, warmth=warm) for dark, warm in ((0.7, 0.0), (0.9, 0.4), (0.1, 0.2), (0.3, 0.6))]
    return Clauses().fit(table, ["night", "night", "day", "day"])


def test_derived_clauses_take_the_most_telling_traits_high_or_low_and_skip_constant_ones():
    method = two_classes()

    assert literals(method) == [["low darkness", "warmth"], ["darkness", "low warmth"]]
    assert method.memberships([row(darkness=0.7, warmth=0.25)])[0] == pytest.approx([1 - 0.5 - 0.15, 1 - 0.1 - 0.05])
    assert method.interpretability() == (2, 6, 6)


def test_derived_clauses_rank_by_shortfall_where_every_membership_is_zero():
    method, picture = fitted(Clauses()), row(0, 0, 0.2)

    assert method.memberships([picture]).tolist() == [[0, 0, 0]]
    assert method.predict([picture]) == [POST]


def test_the_nearest_mean_settles_a_tie_of_derived_clauses():
    # Both meet two clauses. The class whose traits are exceeded the more has the nearer mean, by symmetry.
    assert fitted(Clauses()).predict([row(0.6, 0.9), row(0.9, 0.6)]).tolist() == [IMPRESSIONISM, BAROQUE]


def test_a_counterfactual_allows_for_a_trait_that_stands_in_two_clauses():
    method, picture = two_classes(), row(darkness=0.9, warmth=0.2)
    # Day's shortfall is x - 0.2 + 0.2, and night's 0.8 - x. They cross at 0.4. Warmth alone cannot close the gap.
    unmet, changes = method.counterfactual(picture, "day")

    assert [condition.literal for condition in unmet] == ["low darkness", "warmth"]
    assert {c.literal: value for c, value in changes.items()} == {"low darkness": pytest.approx(0.3995, abs=5e-4)}
    assert method.explain(picture).counterfactuals == [
        "It would be “day” with less dark colour: 40% of the picture instead of 90%."
    ]


def test_a_counterfactual_asks_for_whole_hues_and_else_lists_what_is_unmet():
    picture = row(0.5, 0.5, 0.1, darkness=0.4, hues=2 / 11)  # Impressionism needs hues above 0.4, which is 4.4 of 11

    assert fitted(Anyxi()).explain(picture).counterfactuals == [
        "It would be “Impressionism” with more hues: 5 of the 11 instead of 2.",
        "No single step towards “Post-Impressionism” would be enough. That class typically has more vivid colour, "
        "more warm colour, more yellow or blue and more red, brown or green.",
    ]


@pytest.mark.parametrize("method", [Anyxi(), Clauses()], ids=repr)
@pytest.mark.parametrize(("greyish", "warned"), [(0.39, False), (0.41, True)])
def test_a_picture_is_borderline_if_two_shortfalls_are_within_a_tenth(method, greyish, warned):
    picture = row(0.5, 0.5, greyish=greyish)

    assert fitted(method).borderline([picture]).tolist() == [warned]
    assert ("“Impressionism”" in fitted(method).explain(picture).warning) == warned


def test_the_lay_reader_hears_of_the_signs_and_of_what_speaks_against():
    picture = row(darkness=0.84, no_paleness=0.95, contrast=0.5, red_colours=0.05)

    first, dark, muted, _, against = fitted(Anyxi()).explain(picture).lay

    assert first == "By its colours, this picture fits “Baroque” best."
    assert dark == "One sign is its dark colour: 84% of the picture, where “Baroque” averages 50% and the rest 10%."
    assert "lack of muted colour: only 5% of the picture, where “Baroque” averages 50% and the rest 90%" in muted
    assert against == "It has fewer reds and browns than is usual for “Baroque”: 5% of its named colours, against 50%."


def test_the_lay_reader_is_told_where_a_rule_is_not_true_of_the_pictures():
    table = TABLE.copy()
    table[:, TRAITS.index("warmth")] = np.repeat([0.6, 0.6, 0.3], 3)

    lay = Anyxi().fit(table, LABELS).explain(row(post=0.9)).lay

    assert [sentence for sentence in lay if "warm" in sentence] == [
        "The rule counts its warm colour in favour, though “Post-Impressionism” does not stand out that way in these "
        "pictures."
    ]


def test_from_pixels_to_a_verdict_with_the_pixels_behind_it():
    pictures = [split((10, 10, 10), (240, 240, 240), share) for share in (0.7, 0.9, 0.1, 0.3)]
    traits = Clauses().features(Table.of([*(describe(picture, [colour_names]) for picture in pictures), {}]))

    reasons = Clauses().fit(traits[:4], ["night", "night", "day", "day"]).explain(traits[0], pictures[0])

    assert np.isnan(traits[4]).all()
    assert "“night”" in reasons.lay[0]
    assert reasons.highlights[0].label == "Dark colour"
    assert reasons.highlights[0].mask.mean(axis=0).tolist() == [1] * 70 + [0] * 30


def test_anyxi_compares_its_six_variants():
    folds = [(np.delete(np.arange(9), [2, 5, 8]), np.array([2, 5, 8]))]

    means, variants = Anyxi().analyses(TABLE, LABELS, folds, lambda *_: None)

    assert means.series[BAROQUE] == pytest.approx(row(0.5))
    assert variants.series["Right"] == [1] * 6


@every_method
@given(arrays(float, (9, 12), elements=sampled_from([0, 0.1, 0.5, 0.55, 1])))
def test_on_any_table_verdict_reasons_and_stored_state_agree(method, table):
    method = clone(method).fit(table, LABELS)
    twin = clone(method)
    twin.classes_, twin.n_features_in_ = method.classes_, 12
    twin.restore(State({name: np.asarray(values) for name, values in method.state().items()}))

    probabilities, memberships = method.predict_proba(table), method.memberships(table)

    np.testing.assert_allclose(probabilities.sum(axis=1), 1)
    np.testing.assert_allclose(memberships[range(9), probabilities.argmax(axis=1)], memberships.max(axis=1), atol=1e-8)
    np.testing.assert_allclose(twin.predict_proba(table[:1]), probabilities[:1])
    assert f"“{method.predict(table)[0]}”" in twin.explain(table[0]).lay[0]
    assert twin.summary() == method.summary()


@every_method
def test_a_stored_state_with_impossible_numbers_is_refused(method):
    method = fitted(method)
    state = {name: np.asarray(values) for name, values in method.state().items()}

    with pytest.raises(ValueError, match="means holds impossible numbers"):
        method.restore(State(state | {"means": state["means"] * 1e300}))


@pytest.mark.parametrize("classes", [2, 5])
def test_the_class_averages_are_charted_in_plain_words_however_many_classes(classes):
    table = np.arange(classes * 12).reshape(classes, 12) / 100
    (chart,) = Clauses().analyses(table, np.array(list("abcde"[:classes])), [], silent)

    cells = {
        frozenset((row, name)): values[n] for name, values in chart.series.items() for n, row in enumerate(chart.rows)
    }
    assert cells[frozenset(("b", "lack of muted colour"))] == 0.13
    assert cells[frozenset(("a", "range of colours"))] == 0.05
    assert len(chart.series) == 2 or chart.kind == "heatmap"
