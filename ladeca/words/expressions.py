"""Expressions over words, such as `sea & ~storm | "still life"`: reading, writing and evaluating them."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache, reduce
from typing import Any, NamedTuple

import numpy as np

from ladeca.arrays import Grades
from ladeca.errors import ExpressionError
from ladeca.words.names import normal_name

LONGEST = 100_000
DEEPEST = 100

_BARE = r"""[^\s&|~()"“”„]+(\s+[^\s&|~()"“”„]+)*"""
_GRAMMAR = rf"""
?union: intersection ("|" intersection)*
?intersection: factor ("&" factor)*
?factor: "~" factor -> complement | "(" union ")" | BARE | QUOTED
BARE: /{_BARE}/
QUOTED: /"([^"\\]|\\.)*"|[“„][^“”]*[“”]/
%ignore /\s+/
"""
_SIGNS = {"union": "|", "intersection": "&", "complement": "~"}


class Name(NamedTuple):
    name: str
    position: int = 0
    """Where it starts in the text, from 0."""


class Operation(NamedTuple):
    sign: str
    """One of |, & and ~."""
    operands: tuple["Expression", ...]


Expression = Name | Operation


@cache
def _parser() -> Any:
    from lark import Lark

    return Lark(_GRAMMAR, start="union", parser="lalr")


def parse(text: str) -> Expression:
    """`~` binds tightest, then `&`, then `|`. A name needs quotes only if it holds one of these signs or a bracket."""
    from lark import UnexpectedCharacters, UnexpectedToken

    if len(text) > LONGEST:
        raise ExpressionError(f"An expression can have at most {LONGEST:,} characters.")
    try:
        return _converted(_parser().parse(text), DEEPEST)
    except UnexpectedCharacters as error:
        raise ExpressionError("This quotation mark has no partner.", text, error.pos_in_stream) from None
    except UnexpectedToken as error:
        ended = error.token.type == "$END"
        if "BARE" in error.expected:
            problem = "A word is missing here."
        elif ended:
            problem = "A closing bracket is missing here."
        else:
            problem = "This bracket was never opened." if error.token == ")" else "An & or a | is missing here."
        raise ExpressionError(problem, text, len(text) if ended else error.token.start_pos) from None


def _converted(tree: Any, depth: int) -> Expression:
    if isinstance(tree, str):
        token: Any = tree
        text = tree if token.type == "BARE" else re.sub(r'\\(["\\])', r"\1", tree[1:-1])
        return Name(normal_name(text), token.start_pos)
    if not depth:
        raise ExpressionError(f"An expression can be nested at most {DEEPEST} deep.")
    return Operation(_SIGNS[tree.data], tuple(_converted(child, depth - 1) for child in tree.children))


def written(expression: Expression, within: str = "|") -> str:
    """Text that `parse` reads back, with no more brackets than it needs."""
    if isinstance(expression, Name):
        name = expression.name
        return name if re.fullmatch(_BARE, name) and " " not in name else '"' + re.sub(r'(["\\])', r"\\\1", name) + '"'
    sign, operands = expression
    parts = [written(operand, sign) for operand in operands]
    text = f"~{parts[0]}" if sign == "~" else f" {sign} ".join(parts)
    return f"({text})" if "|&~".index(sign) < "|&~".index(within) else text


def names_in(expression: Expression) -> Iterator[Name]:
    if isinstance(expression, Name):
        yield expression
    else:
        for operand in expression.operands:
            yield from names_in(operand)


def renamed(expression: Expression, rename: Callable[[str], str]) -> Expression:
    if isinstance(expression, Name):
        return Name(rename(expression.name))
    return Operation(expression.sign, tuple(renamed(operand, rename) for operand in expression.operands))


def evaluate(expression: Expression, values: Mapping[str, Grades]) -> Grades:
    if isinstance(expression, Name):
        return values[expression.name]
    operands = (evaluate(operand, values) for operand in expression.operands)
    if expression.sign == "~":
        return -next(operands)
    return reduce(np.minimum if expression.sign == "&" else np.maximum, operands)
