"""What the workshop's script shows: the panes, and who says that each member belongs."""

from typing import Any

from flask import Blueprint, Response, abort, jsonify, request

from ladeca import Images, Word
from ladeca.words.citing import standings
from ladeca.words.screens import Screens, first_screens, whole_screens
from ladeca.words.word import by_current_ids
from ladeca_app.web.address import page_link
from ladeca_app.web.studio import studio
from ladeca_app.web.wording import STANDINGS

SUGGESTIONS = 20

routes = Blueprint("board", __name__)


def judgements(word: Word) -> dict[str, str]:
    return (
        dict.fromkeys(word.positives, "yes")
        | dict.fromkeys(word.negatives, "no")
        | dict.fromkeys(word.unsure, "unsure")
    )


def board(
    word: Word,
    *,
    earlier: Word | None = None,
    weakest: bool = False,
    found: Images | None = None,
    marks: dict[str, str] | None = None,
) -> dict[str, Any]:
    """All that workshop.mjs shows. `found` takes the place of the non-members, and `marks` are the last ones sent.

    earlier: the word before a correction. In a large collection the first screens then come ahead of the rest.
    """
    art, judged = studio().art, by_current_ids(studio().art, judgements(word))
    if earlier and not weakest and found is None:
        screens = first_screens(art, word, earlier, SUGGESTIONS)
    else:
        screens = whole_screens(art, word, SUGGESTIONS)
    shown = _panes(word, screens, judged, weakest=weakest, found=found)
    asked = {"heading": "Does it belong?", "listing": studio().listings.offer(screens.suggestions, judged)}
    return {
        "collection": studio().key,
        "word": word.name,
        "number": studio().words.number(word.name),
        "notes": word.notes_in(art),
        "learned": {ref: mark for ref, mark in (marks or {}).items() if judged.get(ref, "forget") == mark},
        "standings": shown["standings"],
        "panes": {"suggestions": asked, **shown["panes"]},
        "rest": None if screens.whole else page_link("/whole-panes", word=word.name),
    }


def _panes(
    word: Word, screens: Screens, judged: dict[str, str], *, weakest: bool = False, found: Images | None = None
) -> dict[str, Any]:
    panes = {
        "members": ("Belongs", screens.members[::-1] if weakest else screens.members),
        "others": ("Does not belong", screens.others) if found is None else ("Found", found),
    }
    counts = standings(word, studio().art.described(word.needs)) if screens.whole else {}
    return {
        "standings": [
            {"text": f"{members.sum():,} {standing}", "hint": STANDINGS[standing]}
            for standing, members in counts.items()
            if members.any()
        ],
        "panes": {
            pane: {
                "heading": f"{heading} · {f'{len(images):,}' if screens.whole else 'counting…'}",
                "listing": studio().listings.offer(images, judged),
            }
            for pane, (heading, images) in panes.items()
        },
    }


@routes.get("/whole-panes")
def whole_panes() -> Response:
    name, art = request.args.get("word", ""), studio().art
    if name not in studio().words.simple_names():
        abort(404)
    word = studio().words.simple(name)
    screens = Screens(word.members(art), word.others(art), [], whole=True)  # she keeps the suggestions that she has
    return jsonify(_panes(word, screens, by_current_ids(art, judgements(word))))
