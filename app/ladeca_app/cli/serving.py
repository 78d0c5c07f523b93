"""Commands that open the app in a browser."""

import signal
from pathlib import Path
from typing import Annotated

import typer

from ladeca_app.cli.common import data_folder, open_collection, progress_bar, say

app = typer.Typer()

Port = Annotated[int | None, typer.Option(min=0, max=65535, help="By default 8050, or else a free one.")]
Browser = Annotated[bool, typer.Option("--browser/--no-browser", help="Open the app in your browser.")]


def _announce(url: str) -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # from now on, it tidies up as after Ctrl-C
    say(f"LadeCA is running at {url} (press Ctrl-C here to stop it)")
    if "?token=" in url:
        say(
            "Whoever has this link can change your words, and open the pictures and tables in all your folders.\n"
            "The connection is not encrypted, so use it only on a network that you trust."
        )


@app.command()
def demo(context: typer.Context, port: Port = None, browser: Browser = True) -> None:
    """Open the app on 600 generated pictures. It needs no network."""
    from ladeca_app.demo import open_demo
    from ladeca_app.web.server import serve

    with progress_bar() as progress:
        art = context.with_resource(open_demo(data_folder() / "demo", progress=progress))
    say(f"The demo's collection is {art.path}")
    serve(art, port=port, open_browser=browser, announce=_announce)


@app.command()
def serve(
    context: typer.Context,
    sources: Annotated[list[Path] | None, typer.Argument(help="Pictures to add meanwhile.")] = None,
    catalogue: Annotated[Path | None, typer.Option(help="Their catalogue.")] = None,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="With 0.0.0.0, colleagues who have its secret link can reach it.")
    ] = "127.0.0.1",
    port: Port = None,
    token: Annotated[bool, typer.Option("--token", help="Demand the secret link on this computer too.")] = False,
    browser: Browser = True,
) -> None:
    """Open the app on your collection. By default, only this computer can reach it."""
    from ladeca.files import user_path
    from ladeca_app.web import server

    # After IMAGES= some shells leave a "~" as it is.
    sources, catalogue = [user_path(source) for source in sources or ()], catalogue and user_path(catalogue)
    for path in filter(None, [*sources, catalogue]):
        if not path.exists():
            raise typer.BadParameter(f"There is nothing at {path}.")
    art = open_collection(context, create=True)
    server.serve(
        art,
        host=host,
        port=port,
        token=token,
        open_browser=browser,
        sources=sources,
        catalogue=catalogue,
        announce=_announce,
    )
