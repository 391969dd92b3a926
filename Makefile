PYTHON ?= python3
VENV := .venv
ifeq ($(OS),Windows_NT)
BIN := $(VENV)/Scripts
else
BIN := $(VENV)/bin
endif
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: play serve test test-browser lint lint-js format exhaustive install-check bench-tools

play: $(VENV)/.play
	@$(BIN)/crib play

serve: $(VENV)/.play
	@$(BIN)/crib serve

test: $(VENV)/.dev
	$(BIN)/pytest -q -n auto

# Needs Node, and Chromium on PATH or in CRIB_CHROMIUM.
test-browser: $(VENV)/.browser node_modules/.package-lock.json
	$(BIN)/pytest -q -n auto tests/browser

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-js: node_modules/.package-lock.json
	npm run --silent lint

format: $(VENV)/.dev
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

# The slow checks: all 12,994,800 hands, a rebuild of the tables, and a damaged cache.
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

$(VENV)/.browser: $(VENV)/.dev
	$(INSTALL) -e ".[browser]"
	@touch $@

node_modules/.package-lock.json: package.json package-lock.json
	npm ci --no-audit --no-fund
