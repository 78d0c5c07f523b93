"""The files of a static site: one page, its data and its pictures."""

import base64
import html
import json
import posixpath
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ladeca import Collection, LadecaError
from ladeca.files import user_path
from ladeca.parallel import in_order
from ladeca.progress import Progress
from ladeca_app.exports.folder import scratch_folder
from ladeca_app.publishing.records import Choices

ASSETS = Path(__file__).parents[1] / "web" / "assets"
ENTRY = "site.mjs"
DATA, PAGE, PICTURES = "ladeca-site.js", "index.html", "pictures"
LARGEST_SIDE = 4096
IMPORT = re.compile(r'(?<= from ")\.[^"]+\.mjs(?=";$)', re.MULTILINE)
TEMPLATE = """<!DOCTYPE html>
<html lang="en-GB">
<head>
<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title><link rel="icon" href="{icon}">
<style>{styles}</style>
<script type="importmap">{modules}</script>
<script src="{data}"></script>
<script type="module">import "ladeca/{entry}";</script>
</head>
<body class="site">
<header class="masthead"><h1 class="brand">{title}</h1><span class="faint push">Made with LadeCA</span></header>
<main><noscript>This atlas needs JavaScript.</noscript></main>
</body>
</html>
"""


def check_site(folder: Path, choices: Choices) -> None:
    """Refuse at once what would fail after the long work, or overwrite something of hers."""
    if not 0 <= choices.side <= LARGEST_SIDE:
        raise LadecaError(f"The large pictures can be from 0 to {LARGEST_SIDE} pixels long.")
    folder = user_path(folder)
    try:
        taken = folder.exists() and not (folder / DATA).is_file() and any(folder.iterdir())
    except OSError as error:
        raise LadecaError(f"Cannot write to {folder}: {error.strerror}.") from error
    if taken:
        raise LadecaError(f"{folder} holds other files. Choose a new folder, or one that was published to before.")


def write_site(
    folder: Path, choices: Choices, data: dict[str, Any], owners: Mapping[str, Collection], progress: Progress
) -> None:
    """An earlier site is replaced only once the new one is whole, and none of its pictures is left behind."""
    folder = user_path(folder).resolve()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with scratch_folder(folder) as new:
            _write_pictures(new / PICTURES, owners, choices.side, progress)
            text = json.dumps(data | {"large": choices.side > 0}, separators=(",", ":"), allow_nan=False)
            (new / DATA).write_text(f"window.ladecaSite = {text};\n", encoding="utf-8")
            (new / PAGE).write_text(_page(choices.title), encoding="utf-8")
            if (folder / PICTURES).exists():
                (folder / PICTURES).rename(new / "withdrawn")
            for name in (DATA, PICTURES, PAGE):
                (new / name).replace(folder / name)
    except OSError as error:
        raise LadecaError(f"Cannot write to {folder}: {error.strerror}.") from error


def _write_pictures(folder: Path, owners: Mapping[str, Collection], side: int, progress: Progress) -> None:
    def write(picture: str) -> None:
        (folder / f"{picture}.jpg").write_bytes(owners[picture].thumbnail(picture))
        if side:
            (folder / f"{picture}-large.jpg").write_bytes(owners[picture].view(picture, side))

    folder.mkdir()
    for done, _ in enumerate(in_order(write, owners), 1):
        progress("Writing the pictures", done, len(owners))


def _page(title: str) -> str:
    return TEMPLATE.format(
        title=html.escape(title),
        icon=_inline("image/svg+xml", (ASSETS / "icon.svg").read_text(encoding="utf-8")),
        styles="".join(path.read_text(encoding="utf-8") for path in sorted((ASSETS / "styles").glob("*.css"))),
        modules=json.dumps({"imports": _with_imports(ENTRY, {})}),
        data=DATA,
        entry=ENTRY,
    )


def _with_imports(script: str, modules: dict[str, str]) -> dict[str, str]:
    """The app's own scripts, for an import map. Browsers load no module from a file unless a server sends it."""

    def mapped(relative: re.Match[str]) -> str:
        imported = posixpath.normpath(posixpath.join(posixpath.dirname(script), relative[0]))
        _with_imports(imported, modules)
        return f"ladeca/{imported}"

    if (name := f"ladeca/{script}") not in modules:
        modules[name] = ""
        source = (ASSETS / "scripts" / script).read_text(encoding="utf-8")
        modules[name] = _inline("text/javascript", IMPORT.sub(mapped, source))
    return modules


def _inline(kind: str, text: str) -> str:
    return f"data:{kind};base64,{base64.b64encode(text.encode()).decode()}"
