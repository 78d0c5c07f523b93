import re
import shutil
from pathlib import Path

import pytest
import typer

import ladeca
from ladeca_app.cli import app

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def text_of(page):
    return (ROOT / "docs" / page).read_text("utf-8")


@pytest.mark.parametrize("page", ["reference.md", "functions.md"])
def test_the_python_examples_run(page, scans, tmp_path, monkeypatch, own_functions):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(scans, "scans")
    shutil.copy(scans / "catalogue.csv", ".")
    for name, source in zip("abcd", ("blue-discs-0", "blue-stripes-0", "blue-discs-1", "red-discs-0"), strict=True):
        Path(f"scans/{source}.png").rename(f"scans/{name}.jpg")
    namespace = {"__name__": "example"}

    for example in re.findall(r"```python\n(.*?)```", text_of(page), re.DOTALL):
        exec(example, namespace)

    assert "gilding" in ladeca.functions() or "sea" in namespace["words"]


def test_every_command_is_in_the_docs():
    everything = "".join(page.read_text("utf-8") for page in PAGES)
    for name, command in typer.main.get_command(app).commands.items():
        for usage in [f"{name} {part}" for part in getattr(command, "commands", ())] or [name]:
            assert f"`{usage}" in everything or f"ladeca {usage}" in everything, usage


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if heading:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings]
