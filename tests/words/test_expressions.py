import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ladeca.errors import ExpressionError
from ladeca.words.expressions import Name, Operation, evaluate, names_in, parse, written
from ladeca.words.names import normal_name

NAMES = st.text(min_size=1, max_size=6).map(normal_name).filter(bool) | st.sampled_from(
    ["a b", 'a"b', "a\\", "(a)", "“a”"]
)
TREES = st.recursive(
    NAMES.map(Name),
    lambda parts: (
        st.builds(Operation, st.just("~"), st.tuples(parts))
        | st.builds(Operation, st.sampled_from("&|"), st.lists(parts, min_size=2, max_size=3).map(tuple))
    ),
    max_leaves=10,
)


def as_set(tree, sets, everything):
    if isinstance(tree, Name):
        return sets[tree.name]
    parts = [as_set(part, sets, everything) for part in tree.operands]
    return {"~": lambda s: everything - s, "&": set.intersection, "|": set.union}[tree.sign](*parts)


@given(TREES, st.integers(0, 2**32 - 1))
def test_written_parsed_and_evaluated_it_is_the_set_algebra(tree, seed):
    rng = np.random.default_rng(seed)
    scores = {part.name: rng.normal(size=30) for part in names_in(tree)}
    sets = {name: set(np.flatnonzero(values >= 0)) for name, values in scores.items()}

    assert set(np.flatnonzero(evaluate(parse(written(tree)), scores) >= 0)) == as_set(tree, sets, set(range(30)))


@given(st.text('ab &|~()"“”\\\n', max_size=12))
def test_any_text_is_read_or_refused_with_a_position(text):
    position = 0
    try:
        parse(text)
    except ExpressionError as error:
        position = error.position
    assert 0 <= position <= len(text)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("a | b & ~c", "a | b & ~c"),
        ("(a|b)&c", "(a | b) & c"),
        ("still  life & sea", '"still life" & sea'),
        ("“a b”|c", '"a b" | c'),
    ],
)
def test_precedence_and_names_as_people_type_them(typed, meant):
    assert written(parse(typed)) == meant


@pytest.mark.parametrize(
    ("typed", "problem", "position"),
    [
        ("a &", "word is missing", 3),
        ("(a", "closing bracket", 2),
        ("a)", "never opened", 1),
        ('a & "b', "no partner", 4),
        ('"a" "b"', "& or a |", 4),
    ],
)
def test_mistakes_are_named_and_placed(typed, problem, position):
    with pytest.raises(ExpressionError) as raised:
        parse(typed)
    assert problem in str(raised.value)
    assert raised.value.position == position


def test_nesting_has_a_limit():
    assert len(list(names_in(parse("(a & " * 100 + "a" + ")" * 100)))) == 101
    with pytest.raises(ExpressionError, match="at most 100 deep"):
        parse("~" * 5000 + "a")
