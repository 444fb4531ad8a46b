ifeq ($(OS),Windows_NT)
PYTHON ?= py
BIN := .venv/Scripts
else
PYTHON ?= python3
BIN := .venv/bin
endif
LAUNCH := $(PYTHON) scripts/launch.py

.PHONY: run demo test ready lint wheel-check lowest screenshots bench kills

run:
	@$(LAUNCH) play

demo:
	@$(LAUNCH) play demo

test:
	$(LAUNCH) test

ready:
	@$(LAUNCH) ready

lint: ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

wheel-check: ready
	$(BIN)/python -m scripts.check_wheel

lowest: ready
	$(BIN)/python -m pip install -q uv
	$(BIN)/uv venv -q --clear --python $(PYTHON) .lowest
	$(BIN)/uv pip install -q --python .lowest --resolution lowest-direct -e .
	$(BIN)/uv pip install -q --python .lowest -e ".[dev]"
	$(BIN:.venv%=.lowest%)/python -m pytest -q -n auto

screenshots: ready
	$(BIN)/python -m scripts.screenshots

bench: ready
	$(BIN)/python -m scripts.bench

kills: ready
	$(BIN)/python -m scripts.kills
