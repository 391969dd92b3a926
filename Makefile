PYTHON ?= python3
VENV := .venv
# Some machines set this. Each of the processes that the tests start would then compile Crib again.
unexport PYTHONDONTWRITEBYTECODE
ifeq ($(OS),Windows_NT)
BIN := $(VENV)/Scripts
else
BIN := $(VENV)/bin
endif
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
WINDOWS_TESTS := tests/cli tests/arena/test_match.py tests/engine/test_expert.py \
	tests/bots tests/notation/test_files.py tests/records tests/training tests/web/test_serve.py
ENGINE := src/crib/engine
C_FILES := $(sort $(wildcard $(ENGINE)/c/*.c))
# No fused multiply-add and no relaxed SIMD, so that every platform plays the same card.
C_FLAGS := -std=c11 -Wall -Wextra -Wshadow -Werror -ffp-contract=off -fvisibility=hidden
WASM := $(BIN)/python -m ziglang cc $(C_FLAGS) -target wasm32-freestanding -O3 -flto -msimd128 \
	-mbulk-memory -mnontrapping-fptoint -nostdlib -s -Wl,--no-entry -rdynamic $(C_FILES)

.PHONY: play serve site test test-browser test-firefox test-webkit test-windows test-proxy
.PHONY: lint lint-js lint-workflows format exhaustive install-check engine check-engine
.PHONY: bench-tools check-benchmarks

play: $(VENV)/.play
	@$(BIN)/crib play

serve: $(VENV)/.play
	@$(BIN)/crib serve

# The app that needs no server. Building it needs Node.
site: $(VENV)/.site node_modules/.package-lock.json
	$(BIN)/python -m crib.pocket.building node_modules site

test: $(VENV)/.dev
	$(BIN)/pytest -q -n auto --dist worksteal

# Needs Node, and Chromium on PATH or in CRIB_CHROMIUM.
test-browser: $(VENV)/.browser site
	$(BIN)/pytest -q -n auto --dist worksteal tests/browser

# A whole game and every page. With SHORT=1, one deal and every page.
test-firefox test-webkit: test-%: $(VENV)/.platforms site
	$(BIN)/pytest -q tests/platforms -k "$*$(if $(SHORT), and not whole_game)"

# Needs nginx and openssl.
test-proxy: $(VENV)/.dev
	$(BIN)/pytest -q tests/proxy

# The command line, in a Windows Python under Wine.
test-windows: $(VENV)/windows/.built
	.ci/windows python $(VENV)/windows -m pytest -q -p no:cacheprovider $(WINDOWS_TESTS)

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Needs actionlint on PATH, or where .ci/run puts it.
lint-workflows:
	PATH="$$PATH:$(VENV)/actionlint/bin" actionlint

lint-js: node_modules/.package-lock.json
	npm run --silent lint

format: $(VENV)/.dev
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

engine: $(VENV)/.engine
	$(BIN)/clang-format -i $(ENGINE)/c/*
	$(WASM) -o $(ENGINE)/engine.wasm
	@chmod -x $(ENGINE)/engine.wasm

# The committed engine is what its source makes, and its tests pass with GCC's sanitizers.
check-engine: $(VENV)/.engine
	$(BIN)/clang-format --dry-run --Werror $(ENGINE)/c/*
	$(WASM) -o $(VENV)/engine.wasm
	cmp $(VENV)/engine.wasm $(ENGINE)/engine.wasm
	gcc $(C_FLAGS) -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all -shared -fPIC \
		$(C_FILES) -lm -o $(VENV)/engine.so
	CRIB_NATIVE_ENGINE=$(VENV)/engine.so ASAN_OPTIONS=detect_leaks=0 \
		LD_PRELOAD="$$(gcc -print-file-name=libasan.so) $$(gcc -print-file-name=libstdc++.so.6)" \
		$(BIN)/pytest -q --capture=sys tests/engine

# The tests that take seconds each, which `make test` leaves out.
exhaustive: $(VENV)/.dev
	$(BIN)/pytest -q -m exhaustive

# Installs the last commit from a wheel and from a git URL, and plays a game with each.
install-check: $(VENV)/.dev
	$(BIN)/python .ci/install_check.py

bench-tools: $(VENV)/.bench

# Every benchmark at a tiny size, to show that it still runs. Needs Node and Chromium.
check-benchmarks: $(VENV)/.bench site
	$(BIN)/python -m tools.check_benchmarks

$(VENV)/pyvenv.cfg:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.play: pyproject.toml constraints.txt | $(VENV)/pyvenv.cfg
	@echo "Installing Crib in $(VENV). This happens once."
	@$(INSTALL) -e .
	@touch $@

$(VENV)/.site: pyproject.toml constraints.txt | $(VENV)/pyvenv.cfg
	$(INSTALL) -e ".[site]"
	@touch $@ $(VENV)/.play

$(VENV)/.dev: pyproject.toml constraints.txt | $(VENV)/pyvenv.cfg
	$(INSTALL) -e ".[dev]"
	@touch $@ $(VENV)/.play $(VENV)/.site

$(VENV)/.engine: $(VENV)/.dev
	$(INSTALL) -e ".[engine]"
	@touch $@

$(VENV)/.browser: $(VENV)/.dev
	$(INSTALL) -e ".[browser]"
	@touch $@

$(VENV)/.bench: $(VENV)/.browser
	$(INSTALL) -e ".[bench]"
	@touch $@

$(VENV)/.platforms: $(VENV)/.dev
	$(INSTALL) -e ".[platforms]"
	@touch $@

$(VENV)/windows/.built: pyproject.toml constraints.txt | $(VENV)/pyvenv.cfg
	.ci/windows build $(@D) $(INSTALL)
	@touch $@

node_modules/.package-lock.json: package.json package-lock.json
	npm ci --no-audit --no-fund

# The page's typedefs, from the types that the routes answer with.
.PHONY: types
types: $(VENV)/.dev
	$(BIN)/python -m crib.web.typedefs
