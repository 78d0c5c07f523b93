"""LadeCA as a new user gets it: installed in a clean environment, away from this checkout.

`make wheel` runs this. LADECA_PACKAGE is what pip is given: a wheel, or an address such as git+file:///….
"""

import os
import subprocess
import venv
from pathlib import Path

import pytest
from playwright.sync_api import expect

from web.running import Server, tiles

ROOT = Path(__file__).parents[2]
PACKAGES = [ROOT / "ladeca", ROOT / "app" / "ladeca_app", ROOT / "indexes" / "ladeca_indexes"]
PICTURES = 36  # the command finds this smaller demo finished, which saves a minute
IMPORT_ALL = """
import importlib, pkgutil, dash
dash.Dash(use_pages=True, pages_folder="")
for name in ("ladeca", "ladeca_indexes", "ladeca_app"):
    for module in pkgutil.walk_packages(importlib.import_module(name).__path__, f"{name}."):
        if not module.name.endswith((".__main__", ".cluster")):  # the second needs an extra
            importlib.import_module(module.name)
"""
MAKE_DEMO = f"""
from ladeca_app.cli.common import data_folder
from ladeca_app.demo import open_demo
open_demo(data_folder() / "demo", {PICTURES}).close()
"""


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """A folder with the environment in it. Its name is as awkward as many users' are."""
    home = tmp_path_factory.mktemp("installed") / "Zoë d'Arc"
    venv.create(home / "venv", with_pip=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(home)
        patch.delenv("PYTHONPATH", raising=False)
        python("-m", "pip", "install", "--quiet", "--prefer-binary", "--no-compile", os.environ["LADECA_PACKAGE"])
        patch.setenv("XDG_DATA_HOME", str(home / "data"))
        patch.setenv("XDG_CACHE_HOME", str(home / "cache"))
        yield home


def python(*arguments):
    return subprocess.run([Path("venv/bin/python").absolute(), *arguments], check=True, stdout=subprocess.PIPE).stdout


class Demo(Server):
    def command(self):
        return ["venv/bin/ladeca", "demo"]


def test_every_file_is_installed_and_every_module_imports(home):
    site = Path(os.fsdecode(python("-c", "import ladeca; print(ladeca.__path__[0])").strip())).parent

    assert site.is_relative_to(home)
    for package in PACKAGES:
        files = [path for path in package.rglob("[!.]*") if path.is_file() and "__pycache__" not in path.parts]
        assert [path for path in files if not (site / path.relative_to(package.parent)).exists()] == []
    python("-c", IMPORT_ALL)


def test_the_demo_opens_and_a_word_is_formed(home, page):
    python("-c", MAKE_DEMO)
    with Demo(home / "demo") as demo:
        page.goto(demo.url)
        for place in range(3):
            tiles(page).nth(place).click(modifiers=["Shift"])
        page.get_by_role("button", name="Form a word", exact=True).click()
        page.get_by_label("Name", exact=True).fill("my first")
        page.keyboard.press("Enter")

        expect(page.locator("#workshop-summary")).to_have_text("3 examples, 0 ruled out")
        expect(tiles(page, "members").first).to_be_visible()
    collection = home / "data" / "ladeca" / "demo" / "demo.ladeca"
    assert b"my first" in python("-m", "ladeca_app", "--collection", collection, "word", "list")
