"""The methods by name. Each is imported when it is first used, since scikit-learn is slow to load."""

import pkgutil
from typing import TYPE_CHECKING, Any, NamedTuple

from ladeca.errors import LadecaError, NotFoundError
from ladeca.wording import quoted

if TYPE_CHECKING:
    from ladeca.classifiers.method import Method


class Offer(NamedTuple):
    """A method as it is offered to the user: by what it explains."""

    title: str
    explains: str
    location: str


DEFAULT = "auto"
METHODS = {
    "auto": Offer(
        "The most accurate",
        "Says how sure it is, and whether subject, manner or surface decides.",
        "ladeca.classifiers.auto:Auto",
    ),
    "clauses": Offer(
        "By rules of colour",
        "Finds a short rule for each class, and shows the pixels behind it.",
        "ladeca.classifiers.colour:Clauses",
    ),
    "anyxi": Offer(
        "By colour traits (ANYXI)",
        "Names the traits, such as darkness or vividness, that make a picture typical of its style.",
        "ladeca.classifiers.colour:Anyxi",
    ),
    "c-lad": Offer(
        "By weighted colour traits (C-LAD)",
        "Weighs each colour trait, and gives a second opinion.",
        "ladeca.classifiers.colour:CLad",
    ),
    "emotion": Offer(
        "By features of mood",
        "Shows how much colour, texture, lines, composition and figures each count.",
        "ladeca.classifiers.emotion:Emotion",
    ),
    "patches": Offer(
        "By parts of the picture",
        "Shows the votes of the four quarters and the centre. Slow, and downloads a network of 80 MB once.",
        "ladeca.classifiers.patches:Patches",
    ),
}


def method_named(name: str, **parameters: Any) -> "Method":
    """A new, unfitted method."""
    if name not in METHODS:
        raise NotFoundError(f"There is no method named “{name}”. The methods are: {', '.join(METHODS)}.")
    method: Method = pkgutil.resolve_name(METHODS[name].location)()
    known = method.get_params()
    if unknown := parameters.keys() - known.keys():
        choice = f"Its settings are: {', '.join(known)}." if known else "It has none."
        raise LadecaError(f"The method “{name}” has no setting {quoted(sorted(unknown))}. {choice}")
    method.set_params(**parameters)
    return method


def name_of(method: "Method") -> str:
    """The name under which a method is stored. Only those in the table can be."""
    for name, offer in METHODS.items():
        package, _, kind = offer.location.partition(":")
        if type(method).__name__ == kind and type(method).__module__.startswith(package):
            return name
    raise LadecaError(f"{type(method).__name__} can be evaluated, but not kept: it is none of LadeCA's own methods.")
