PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin

.PHONY: run demo test lint wheel-check screenshots bench kills

run: $(VENV)/.run
	@$(BIN)/gm-console

demo: $(VENV)/.run
	@$(BIN)/gm-console demo

test: $(VENV)/.dev
	$(BIN)/pytest -q -n auto

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

wheel-check: $(VENV)/.dev
	$(BIN)/python -m scripts.check_wheel

screenshots: $(VENV)/.dev
	$(BIN)/python -m scripts.screenshots

bench: $(VENV)/.dev
	$(BIN)/python -m scripts.bench

kills: $(VENV)/.dev
	$(BIN)/python -m scripts.kills 200

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "gm-console needs Python 3.11 or newer: try make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	@$(BIN)/python -m compileall -q gm_console
	@touch $@

$(VENV)/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	@$(BIN)/python -m compileall -q gm_console
	@touch $@ $(VENV)/.run
