"""The detail frame: a picture with its record, or two side by side, and the correction of a crop."""

from typing import Any

from dash import Input, State, callback, ctx, dcc, html, set_props
from dash.development.base_component import Component

from ladeca import Image, LadecaError, colour_mask, named_palette
from ladeca.classifiers.reasons import Highlight
from ladeca.geometry import WHOLE, Box
from ladeca_app.web import address, forms, notices
from ladeca_app.web.address import Parameters, dialog_link
from ladeca_app.web.dialogs.frame import dialog, frame, step_buttons
from ladeca_app.web.dialogs.palette import palette
from ladeca_app.web.dialogs.picture_words import between, terms_of, words_of
from ladeca_app.web.overlays import overlay_of
from ladeca_app.web.parts import button, data, viewer
from ladeca_app.web.query import Query
from ladeca_app.web.studio import studio
from ladeca_app.web.wording import byline, catalogue_entries


@dialog("picture")
def picture_dialog(parameters: Parameters) -> Component:
    images = [studio().art.image(ref) for ref in parameters.getlist("id")[:2]]
    if not images:
        raise LadecaError("This address names no picture.")
    if len(images) == 2:
        halves = [html.Div([viewer(image), _record(image, image.title)], className="half") for image in images]
        both = [html.Div(halves, className="pair"), between(images[0].id, images[1].id)]
        return frame("Side by side", html.Div(both, className="side-by-side"), width=None)
    (image,) = images
    word = parameters.get("word")
    swatches, colour = named_palette(studio().art, image), parameters.get("colour", "")
    colours = palette(swatches, colour, lambda name: dialog_link("picture", id=image.id, word=word, colour=name))
    present = any(swatch.name == colour for swatch in swatches)
    overlay = overlay_of(image, Highlight(colour, colour_mask(studio().art, image, colour))) if present else None
    side = html.Aside(
        [
            _record(image, byline(image)),
            words_of(image.id),
            terms_of(image.id),
            colours,
            html.Div(_actions(image, word), className="picture-actions"),
        ]
    )
    body = html.Div([viewer(image, crop=_crop(image), overlay=overlay), side], className="detail")
    return frame(image.title, body, tools=step_buttons(), width=None)


def _crop(image: Image) -> Box | None:
    return None if image.crop == WHOLE else image.crop


def _record(image: Image, headline: str) -> Component:
    rows = catalogue_entries(image)
    rows += [("Size", f"{image.width:,} × {image.height:,} pixels"), *(("File", str(path)) for path in image.paths)]
    entries = [entry for name, value in dict.fromkeys(rows) for entry in (html.Dt(name), html.Dd(value))]
    return html.Div([html.H3(headline), html.Dl(entries)], className="record")


def _actions(image: Image, word: str | None) -> list[Any]:
    in_place = data(replace="")
    if word:
        actions = [
            dcc.Store(id="picture-shown", data={"id": image.id, "word": word}),
            button("Why?", "why", key="?", href=dialog_link("why", id=image.id, word=word), **in_place),
            button("Write a note", "note", key="t", href=dialog_link("note", id=image.id, word=word), **in_place),
            button("Let it represent the word", "star", id="picture-represent"),
        ]
    else:
        actions = [button("Form a word from it", "word", key="w", href=dialog_link("new-word", id=image.id))]
    actions += [
        button("More like this", "alike", key="m", href=Query(like=(image.id,)).link()),
        button("Correct the crop", "crop", key="c", href=dialog_link("crop", id=image.id, word=word), **in_place),
    ]
    if _crop(image):
        whose = "You chose this crop." if image.crop_by_user else "The rest was taken for a mount."
        actions.append(html.P(f"Words see only the part within the dashed line. {whose}", className="faint"))
    if not any(studio().art.originals(image)):
        actions += [
            html.P("This is only a small copy: the file has been moved or changed, or its disk is not plugged in."),
            button("Find moved originals…", "folder", href="#relink", **in_place),
        ]
    return actions


@callback(Input("picture-represent", "n_clicks"), State("picture-shown", "data"), prevent_initial_call=True)
def represent(clicks: int | None, shown: dict[str, str]) -> None:
    if clicks:
        studio().words.set_details(shown["word"], representative=shown["id"])
        set_props("word-version", {"data": studio().words.version(shown["word"])})
        notices.show(f"This picture now represents “{shown['word']}”.")


def _her_crop(image: Image) -> forms.Entries:
    return {"crop": list(image.crop or WHOLE) if image.crop_by_user else None}


@dialog("crop")
def crop_dialog(parameters: Parameters) -> Component:
    image = studio().art.image(parameters.get("id", ""))
    box = image.crop or WHOLE
    back = dialog_link("picture", id=image.id, word=parameters.get("word"))
    actions = [
        html.P(
            "Drag the edges to leave out a mount, a ruler or a colour bar. Your file is not changed.", className="faint"
        ),
        button("Find it automatically", look="quiet push", id="crop-find"),
        button("Use the whole scan", look="quiet", id="crop-whole"),
        button("Cancel", href=back, **data(replace="")),
        button("Save the crop", look="primary", id="crop-save"),
    ]
    body = [
        dcc.Store(id="crop-shown", data={"id": image.id, "back": back, **_her_crop(image)}),
        dcc.Store(id="crop-box", data={"box": box}),
        viewer(image, crop=box, cropStore="crop-box"),
    ]
    return frame(f"Crop: {image.title}", html.Div(body, className="cropping"), actions=actions, width=None)


@callback(
    Input("crop-save", "n_clicks"),
    Input("crop-whole", "n_clicks"),
    Input("crop-find", "n_clicks"),
    State("crop-box", "data"),
    State("crop-shown", "data"),
    prevent_initial_call=True,
)
def set_crop(save: int, whole: int, find: int, dragged: dict[str, Any], shown: dict[str, str]) -> None:
    if save or whole or find:
        boxes = {"crop-save": Box(*dragged["box"]), "crop-whole": WHOLE, "crop-find": None}
        forms.check_seen("crop-shown", shown, _her_crop(studio().art.image(shown["id"])))
        studio().art.set_crop(shown["id"], boxes[ctx.triggered_id])
        address.go(shown["back"], replace=True)
