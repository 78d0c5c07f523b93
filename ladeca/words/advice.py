"""An audit's estimate in plain words, and whether to go on correcting."""

from typing import Literal, NamedTuple

from ladeca.words.estimating import Estimate, Interval

GOOD = 0.7
VAGUE = 0.5  # the middle of an interval that is wider than this says more about the model than about the word


class Advice(NamedTuple):
    verdict: Literal["stop", "go on", "open"]
    text: str


def sentence(estimate: Estimate) -> str:
    return f"{_precision(estimate.precision)} {_recall(estimate.recall)}"


def _tenths(interval: Interval) -> tuple[int, int, int]:
    return round(10 * interval.estimate), round(10 * interval.low), round(10 * interval.high)


def _share(interval: Interval, of: str) -> str:
    """As in "about 8 in 10 of its pictures{} (7 to 9)", with a gap for a verb."""
    middle, low, high = _tenths(interval)
    if interval.high == 0 or interval.low == 1:
        return f"{'all' if interval.low else 'none'} of {of}{{}}"
    amount = {0: "hardly any", 10: "nearly all"}.get(middle, f"about {middle} in 10")
    span = "" if low == high else f" ({low} to {high}{' in 10' * (middle in (0, 10))})"
    return f"{amount} of {of}{{}}{span}"


def _precision(interval: Interval | None) -> str:
    if interval is None:
        return "It has no pictures."
    return _share(interval, "its pictures").format(" are right").capitalize() + "."


def _recall(interval: Interval | None) -> str:
    if interval is None:
        return "No picture here seems to belong."
    if interval.low == 1:
        return "It seems to find all the pictures that belong."
    if interval.high - interval.low > VAGUE:
        _, low, high = _tenths(interval)
        return f"How much it misses is uncertain: it finds between {low} and {high} in 10 of the pictures that belong."
    return f"It finds {_share(interval, 'the pictures that belong').format('')}."


def advice(estimate: Estimate) -> Advice:
    """A word is good enough if 7 in 10 of its pictures are right, and it finds 7 in 10 of those that belong."""
    precision, recall = estimate.precision, estimate.recall
    if precision is None or recall is None:
        return Advice("go on", "Go on: give it examples from this collection.")
    impure = precision.estimate < GOOD
    incomplete = (recall.high if recall.high - recall.low > VAGUE else recall.estimate) < GOOD
    if impure or incomplete:
        ways = ["rule out wrong pictures among its weakest members"] * impure
        ways += ["search for kinds of picture that it misses, and mark them"] * incomplete
        return Advice("go on", f"Go on correcting: {'; and '.join(ways)}.")
    if min(precision.low, recall.low) >= GOOD:
        return Advice("stop", "You can stop, unless you need it to be nearly perfect.")
    doubt = "it may miss many pictures" if recall.low < GOOD else "many of its pictures may be wrong"
    return Advice("open", f"For browsing, you can stop. Before you rely on its counts, check further: {doubt}.")
