# The first Python on the PATH that is new enough. To choose one: make run PYTHON=python3.12
PYTHON ?= $(shell for p in python3 python3.14 python3.13 python3.12 python3.11 python; do \
	$$p -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$p && break; done)
BIN := .venv/bin

# These reach the recipes through the environment, so that a folder may have any name.
export IMAGES CATALOGUE DATA

.PHONY: run test lint bench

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

bench: .venv/installed-dev .venv/installed-bench
	$(BIN)/python benchmarks/run_all.py "$${DATA:?Name the folder of data sets: make bench DATA=folder}"

.venv/pyvenv.cfg:
	@test -n "$(PYTHON)" || { echo "LadeCA needs Python 3.11 or newer: https://www.python.org/downloads/"; exit 1; }
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | .venv/pyvenv.cfg
	@echo "Installing LadeCA. The first time, this takes a few minutes."
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

.venv/installed-%: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable '.[$*]'
	@touch $@ .venv/installed
