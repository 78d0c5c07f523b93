"""The demo collection: pictures that LadeCA draws itself, with a catalogue and a starter vocabulary."""

from pathlib import Path

import ladeca
from ladeca.progress import Progress, silent

COUNT = 600
FINISHED = Path("demo", "finished")  # inside the collection, so that deleting that starts the demo afresh


def draw_demo(folder: Path, count: int = COUNT, progress: Progress = silent) -> Path:
    """Draw the pictures into `folder`, and return the path of their catalogue. Pictures already there are kept."""
    from ladeca_app.demo.portfolio import draw_portfolio

    return draw_portfolio(folder, count, progress)


def is_demo(art: ladeca.Collection) -> bool:
    return (art.path / FINISHED).exists()


def open_demo(folder: Path, count: int = COUNT, progress: Progress = silent) -> ladeca.Collection:
    """Open the demo in `folder`, first making whatever is still missing. Once finished, it is never touched again."""
    art = ladeca.open(folder / "demo.ladeca", create=True)
    finished = art.path / FINISHED
    if not is_demo(art):
        from ladeca_app.demo.starter import form_starter_words

        catalogue = draw_demo(folder / "pictures", count, progress)
        art.add(catalogue.parent, catalogue=catalogue, network=False, progress=progress)
        finished.parent.mkdir(exist_ok=True)
        form_starter_words(art, finished.parent, progress)
        finished.touch()
    return art
