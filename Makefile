ifeq ($(OS),Windows_NT)
PYTHON ?= py
BIN := .venv/Scripts
else
PYTHON ?= python3
BIN := .venv/bin
endif
LAUNCH := $(PYTHON) scripts/launch.py

.PHONY: run demo test ready lint wheel-check screenshots bench kills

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

screenshots: ready
	$(BIN)/python -m scripts.screenshots

bench: ready
	$(BIN)/python -m scripts.bench

kills: ready
	$(BIN)/python -m scripts.kills
