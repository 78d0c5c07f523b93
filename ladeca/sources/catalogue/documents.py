"""JSON and JSON Lines, in the shapes that programs give a table."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from ladeca.sources.catalogue.table import Catalogue, UnreadableError, check_size, names_a_picture

_SPACE = re.compile(r"\s*")


def from_json(text: str) -> Catalogue:
    check_size(cells=text.count(","))
    # Numbers stay text, as they were typed.
    decoder = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None)
    values, place = [], 0
    try:
        while (place := _SPACE.match(text, place).end()) < len(text):  # type: ignore[union-attr]
            value, place = decoder.raw_decode(text, place)
            values.append(value)
        records = _records(values[0]) if len(values) == 1 else values
        check_size(rows=len(records))
        if not all(isinstance(record, dict) for record in records):
            raise UnreadableError('it must hold a list of records, such as [{"file": "a.jpg", "title": "Sea"}].')
        rows = [_flat(record) for record in records]
    except json.JSONDecodeError as error:
        raise UnreadableError(f"its JSON is broken on line {error.lineno} ({error.msg}).") from error
    except RecursionError as error:
        raise UnreadableError("its JSON is nested too deeply.") from error
    empty = dict.fromkeys((column for row in rows for column in row), "")
    check_size(len(rows), len(empty))
    return Catalogue(list(empty), [empty | row for row in rows if any(row.values())])


def _records(value: Any) -> list[Any]:
    """The records of a JSON document: a list, a list under some name, an object keyed by picture, or one record."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    if by_columns := _by_columns(value):
        return by_columns
    if all(isinstance(entry, dict) for entry in value.values()):
        return [{"key": name} | entry for name, entry in value.items()]
    if all(names_a_picture([name]) for name in value):
        return [{"key": name, "value": entry} for name, entry in value.items()]
    lists = [entry for entry in value.values() if isinstance(entry, list) and entry and isinstance(entry[0], dict)]
    is_record = names_a_picture([entry for entry in value.values() if isinstance(entry, str)])
    return max(lists, key=len) if lists and not is_record else [value]


def _by_columns(value: dict[str, Any]) -> list[dict[str, Any]]:
    """pandas and R write a table column by column, or its names apart from its rows."""
    names, rows = value.get("columns"), value.get("data")
    if isinstance(names, list) and isinstance(rows, list) and all(isinstance(row, list) for row in rows):
        return [dict(zip(map(str, names), row, strict=False)) for row in rows]
    columns = {name: dict(enumerate(cells)) if isinstance(cells, list) else cells for name, cells in value.items()}
    first = next(iter(columns.values()), None)
    if not all(isinstance(cells, dict) and cells.keys() == first.keys() for cells in columns.values()):  # type: ignore[union-attr]
        return []
    if not first or any(isinstance(cell, dict) for cell in first.values()):
        return []
    if all(str(label).isdecimal() for label in first):
        return [{name: cells[label] for name, cells in columns.items()} for label in first]
    if all(names_a_picture([str(label)]) for label in first):
        return [{"key": label} | {name: cells[label] for name, cells in columns.items()} for label in first]
    return []


def _flat(record: dict[str, Any]) -> dict[str, str]:
    cells = defaultdict(list)
    for column, text in _leaves(record, ""):
        cells[column].append(text)
    return {_whole(column): _whole(" | ".join(filter(None, texts))) for column, texts in cells.items()}


def _whole(text: str) -> str:
    """JSON can spell a NUL or half an emoji, which no text may hold."""
    return text.encode(errors="replace").decode().replace("\0", "")


def _leaves(value: Any, column: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for name, entry in value.items():
            yield from _leaves(entry, f"{column}.{name.strip()}" if column else name.strip())
    elif isinstance(value, list):
        for entry in value or [None]:
            yield from _leaves(entry, column)
    else:
        yield column, "" if value is None else value.strip() if isinstance(value, str) else json.dumps(value)
