PYTHON ?= python3
VENV := .venv
ifeq ($(OS),Windows_NT)
BIN := $(VENV)/Scripts
else
BIN := $(VENV)/bin
endif
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: play test lint format exhaustive install-check bench-tools

play: $(VENV)/.play
	@$(BIN)/crib play

test: $(VENV)/.dev
	$(BIN)/pytest -q -n auto

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: $(VENV)/.dev
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

# All 12,994,800 hands.
exhaustive: $(VENV)/.dev
	$(BIN)/pytest -q -m exhaustive

# Installs the last commit from a wheel and from a git URL, and plays a game with each.
install-check: $(VENV)/.dev
	$(BIN)/python .ci/install_check.py

bench-tools: $(VENV)/.dev
	$(INSTALL) -e ".[bench]"

$(VENV)/pyvenv.cfg:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.play: pyproject.toml constraints.txt | $(VENV)/pyvenv.cfg
	@echo "Installing Crib in $(VENV). This happens once."
	@$(INSTALL) -e .
	@touch $@

$(VENV)/.dev: pyproject.toml constraints.txt | $(VENV)/pyvenv.cfg
	$(INSTALL) -e ".[dev]"
	@touch $@ $(VENV)/.play
