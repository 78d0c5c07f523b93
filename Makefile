# The first Python on the PATH for which all libraries have wheels. To choose one: make run PYTHON=python3.12
PYTHON ?= $(shell for p in python3 python3.13 python3.12 python3.11 python3.14 python; do \
	$$p -c 'import ensurepip, sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))' 2>/dev/null \
	&& echo $$p && break; done)
BIN := .venv/bin
# A library's newest version may have no wheel for an older system. Then take an earlier one, rather than compile.
INSTALL := $(BIN)/python -m pip install --quiet --prefer-binary --editable

# These reach the recipes through the environment, so that a folder may have any name.
export IMAGES CATALOGUE DATA

.PHONY: run test lint wheel bench

run: .venv/installed
ifdef IMAGES
	$(BIN)/ladeca serve "$$IMAGES" $${CATALOGUE:+--catalogue "$$CATALOGUE"}
else
	$(BIN)/ladeca demo
endif

test: .venv/installed-dev
	@command -v chromium >/dev/null || $(BIN)/playwright install chromium || echo "No browser: its tests will skip."
	$(BIN)/pytest

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Builds a wheel in dist/, and tries it in a clean environment as a new user would.
wheel: .venv/installed-dev
	rm -rf dist
	$(BIN)/python -m pip wheel --quiet --no-deps --wheel-dir dist .
	LADECA_PACKAGE="$$(ls "$$PWD"/dist/*.whl)" $(BIN)/pytest tests/web/installed.py

bench: .venv/installed-dev .venv/installed-bench
	$(BIN)/python benchmarks/run_all.py "$${DATA:?Name the folder of data sets: make bench DATA=folder}"

$(BIN)/pip:
	@test -n "$(PYTHON)" || { echo "LadeCA needs Python 3.11 to 3.14: https://www.python.org/downloads/"; \
		echo "On Debian and Ubuntu, it also needs the package python3-venv."; exit 1; }
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	@echo "Installing LadeCA. The first time, this takes a few minutes."
	$(INSTALL) .
	@touch $@

.venv/installed-%: pyproject.toml | $(BIN)/pip
	$(INSTALL) '.[$*]'
	@touch $@ .venv/installed
