"""`ladeca publish`: the explorer, or a comparison, as a static site."""

from pathlib import Path
from typing import Annotated

import typer

from ladeca_app.cli.common import Json, open_vocabulary, progress_bar, show, show_json

app = typer.Typer()


@app.command()
def publish(
    context: typer.Context,
    folder: Annotated[Path, typer.Argument(help="A new folder, or one that was published to before.")],
    word: Annotated[list[str] | None, typer.Option(help="A word to publish; repeat it. By default, all.")] = None,
    field: Annotated[
        list[str] | None,
        typer.Option(help='A field to show; repeat it. By default title, artist and date; "" for none.'),
    ] = None,
    only: Annotated[
        str, typer.Option(metavar="EXPRESSION", help="These pictures, in place of the words' members.")
    ] = "",
    compare: Annotated[Path | None, typer.Option(help="Publish a comparison with this other collection.")] = None,
    second: Annotated[str, typer.Option(metavar="EXPRESSION", help="Publish a comparison with these pictures.")] = "",
    title: Annotated[str, typer.Option(help="The site's heading.")] = "",
    size: Annotated[int | None, typer.Option(help="Of the large pictures: 1200 pixels by default, 0 for none.")] = None,
    json: Json = False,
) -> None:
    """Make a website of the explorer, or of a comparison. It needs no server."""
    import ladeca
    from ladeca.files import user_path
    from ladeca.semantics.contrast import Side
    from ladeca.wording import counted
    from ladeca_app.publishing import Choices, publish_comparison, publish_explorer

    words = open_vocabulary(context)
    fields = None if field is None else list(filter(None, field))
    choices = Choices(title or Choices.title, word or (), fields, Choices.side if size is None else size)
    images = words.evaluate(only) if only else None
    with progress_bar() as progress:
        if compare or second:
            other = context.with_resource(ladeca.open(compare)) if compare else words.art
            side = Side(other, untouched=other is not words.art)
            if second:
                label = f"{other.name}: {second}" if compare else second
                side = side._replace(within=side.members(words.resolve(second)), label=label)
            count = publish_comparison(words, Side(words.art, images, only), side, folder, choices, progress)
        else:
            count = publish_explorer(words, folder, choices, images, progress)
    page = user_path(folder).resolve() / "index.html"
    if json:
        return show_json({"page": page, "pictures": count})
    return show(f"Wrote a site with {counted(count, 'picture')}. Open {page}, or put its folder on a web server.")
