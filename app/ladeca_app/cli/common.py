"""What all commands share: the collection, `--json`, messages, tables and progress bars."""

import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from ladeca import Collection, Vocabulary
    from ladeca.progress import Progress

Json = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
WIDEST_CELL = 70
ROWS_AT_ONCE = 2000
REPORTS_WITHOUT_TERMINAL = 10


def data_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("ladeca", appauthor=False)


def collection_path(context: typer.Context) -> Path:
    chosen: Path | None = context.find_root().obj
    return chosen or data_folder() / "collection.ladeca"


def open_collection(context: typer.Context, *, create: bool = False) -> "Collection":
    import ladeca

    return context.with_resource(ladeca.open(collection_path(context), create=create))


def open_vocabulary(context: typer.Context) -> "Vocabulary":
    from ladeca import Vocabulary

    return Vocabulary(open_collection(context))


def _harmless(text: object) -> str:
    """A title or a file name must not be able to steer the terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "", str(text))


def say(message: str) -> None:
    """A message to the user. It goes to standard error, so that results can be piped."""
    print(_harmless(message), file=sys.stderr, flush=True)


def show(*lines: str) -> None:
    """A result."""
    try:
        print(_harmless("\n".join(lines)), flush=True)
    except BrokenPipeError:  # as into `head`, which Typer ends quietly
        raise
    except OSError as error:
        say(f"Cannot write the result: {error.strerror}.")
        raise typer.Exit(1) from error


def show_json(result: Any) -> None:
    show(json.dumps(result, default=str, allow_nan=False))


def show_json_list(entries: Iterable[Any]) -> None:
    """A list that is printed as it comes, since it may not fit into memory."""
    rest, text = iter(entries), "["
    while batch := list(islice(rest, ROWS_AT_ONCE)):
        if text != "[":
            show(f"{text},")
        text = "[" * (text == "[") + json.dumps(batch, default=str, allow_nan=False)[1:-1]
    show(f"{text}]")


def show_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Aligned columns. Long cells are cut short, but for the last one of a row."""
    from rich.cells import cell_len, set_cell_size

    rest = ([" ".join(_harmless(cell).split()) for cell in row] for row in chain([headings], rows))
    widths = [0] * len(headings)
    while table := list(islice(rest, ROWS_AT_ONCE)):  # in a long table, a column may widen on the way
        needed = (min(max(map(cell_len, column)), WIDEST_CELL) for column in zip(*table, strict=True))
        widths = list(map(max, widths, needed))
        show(*("  ".join([*map(set_cell_size, cells, widths), last]).rstrip() for *cells, last in table))


@contextmanager
def progress_bar() -> Iterator["Progress"]:
    """A bar on a terminal; elsewhere, as in a log file, a line for every tenth."""
    from rich import progress as bars
    from rich.console import Console

    console = Console(stderr=True)
    columns = bars.TextColumn("{task.description}", markup=False), bars.BarColumn(), bars.MofNCompleteColumn()
    bar = bars.Progress(
        *columns, bars.TimeRemainingColumn(), console=console, transient=True, disable=not console.is_terminal
    )
    current: dict[str, Any] = {}

    def report(stage: str, done: int, total: int) -> None:
        if (stage, total) != current.get("stage"):
            if current:
                bar.remove_task(current["task"])
            current.update(stage=(stage, total), task=bar.add_task(stage, total=total or None), tenth=0)
        bar.update(current["task"], completed=done, total=total or None)
        if not console.is_terminal and total and done * REPORTS_WITHOUT_TERMINAL // total > current["tenth"]:
            current["tenth"] = done * REPORTS_WITHOUT_TERMINAL // total
            say(f"{stage}: {done:,} of {total:,}")

    with bar:
        yield report


def pairs(options: Sequence[str] | None, form: str) -> list[tuple[str, str]]:
    """Repeated options of the form NAME=VALUE."""
    split = [option.partition("=") for option in options or ()]
    for name, sign, _ in split:
        if not sign:
            raise typer.BadParameter(f"“{name}” must have the form {form}.")
    return [(name.strip(), value.strip()) for name, _, value in split]
