PYTHON ?= python3
BIN := .venv/bin
# Installed first, so that pip keeps it. Where pip can find a CPU build, it saves gigabytes: see docs/methods.md.
TORCH ?= torch==2.13.0

.PHONY: demo test lint semantic

demo: .venv/.installed
	@$(BIN)/python examples/demo.py

test: .venv/.installed-dev
	$(BIN)/python -m pytest -n auto --dist loadgroup

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32
	$(BIN)/lint-imports --no-cache

semantic: .venv/.installed-semantic

.venv/.installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/.installed-dev: .venv/.installed
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@

.venv/.installed-semantic: .venv/.installed-dev
	$(BIN)/python -m pip install --quiet '$(TORCH)'
	$(BIN)/python -m pip install --quiet --editable '.[semantic]'
	touch $@
