"""One module a page. A page is a function of its address, so Back and reloading need no code of their own."""

from collections.abc import Callable
from typing import Any

import dash
from dash.development.base_component import Component
from werkzeug.datastructures import MultiDict

from ladeca_app.web.address import Parameters
from ladeca_app.web.parts import button, message
from ladeca_app.web.wording import explained

Page = Callable[[Parameters], Component]


def page(path: str | None, title: str) -> Callable[[Page], Page]:
    """Register a page. An error while it is made is shown in its place."""

    def register(make: Page) -> Page:
        def layout(_refresh: object = None, **parameters: Any) -> Component:
            try:
                return make(MultiDict(parameters))
            except Exception as error:
                return message("This cannot be shown", explained(error), button("To the collection", href="/"))

        dash.register_page(  # type: ignore[no-untyped-call]
            make.__module__, path=path, title=f"{title} · LadeCA", layout=layout
        )
        return make

    return register
