PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# Installed first, so that pip keeps it. A CPU build saves gigabytes: see docs/methods.md.
TORCH ?= torch==2.13.0

.PHONY: demo test test-oldest lint semantic

demo: $(VENV)/.installed
	@$(BIN)/python examples/demo.py

test: $(VENV)/.installed-dev
	$(BIN)/python -m pytest -n auto --dist loadgroup

test-oldest:
	mkdir -p build
	$(PYTHON) .ci/oldest.py > build/oldest.txt
	PIP_CONSTRAINT="$(CURDIR)/build/oldest.txt" $(MAKE) test VENV=build/oldest

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32
	$(BIN)/lint-imports --no-cache

semantic: $(VENV)/.installed-semantic

$(VENV)/.installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

$(VENV)/.installed-dev: $(VENV)/.installed
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@

$(VENV)/.installed-semantic: $(VENV)/.installed-dev
	$(BIN)/python -m pip install --quiet '$(TORCH)'
	$(BIN)/python -m pip install --quiet --editable '.[semantic]'
	touch $@
