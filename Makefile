# `make` builds the default dataset and site; `make test` runs the tests. Each first installs
# what it needs in .venv: requirements.lock for a build, and requirements-dev.lock for the rest.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/uv pip install --quiet --python .venv
INSTALL_UV := install --quiet --require-hashes -r .venv/uv.txt
LOCK := $(BIN)/uv pip compile pyproject.toml --universal --python-version 3.11 \
	--generate-hashes --no-header --quiet
# One process more than CI has cores, as the browser's tests spend time waiting.
PYTEST := $(BIN)/pytest -n 3 --dist loadfile --no-loadscope-reorder
# Many tests start the command, and would each compile it again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: build test test-all lint lint-python lint-sql lint-scripts bench serve docs translations lock clean

build: .venv/installed
	$(BIN)/wordlore build $(if $(shell command -v npm),--console) $(ARGS)

serve: build
	$(BIN)/wordlore serve

test: .venv/dev-installed .venv/duckdb-1.4
	$(PYTEST) -m "not slow" $(ARGS)

test-all: .venv/dev-installed .venv/duckdb-1.4
	$(PYTEST) $(ARGS)

lint: lint-python lint-sql lint-scripts

lint-python: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-logo
	for system in linux win32 darwin; do $(BIN)/mypy --platform $$system || exit; done

lint-sql: .venv/dev-installed
	$(BIN)/sqlfluff lint sql

lint-scripts: node_modules
	npm run --silent lint

bench: .venv/dev-installed
	$(BIN)/python -m bench $(ARGS)

docs: .venv/installed
	$(BIN)/python scripts/make_options_page.py

translations: .venv/installed
	$(BIN)/python scripts/update_catalogues.py

# The second lock is a subset of the first, so a build runs on the versions that were tested.
lock: | $(BIN)/uv
	$(LOCK) --extra dev --output-file requirements-dev.lock
	$(LOCK) --constraint requirements-dev.lock --no-annotate --output-file requirements.lock

clean:
	rm -rf .venv node_modules

# pip installs only uv, at the locked version and hashes. uv installs the rest, much faster.
# Python's own pip is tried first, because bootstrapping one into .venv takes several seconds.
$(BIN)/uv:
	$(PYTHON) -m venv --without-pip .venv
	sed -n '/^uv==/,/# via/p' requirements-dev.lock > .venv/uv.txt
	$(PYTHON) -m pip --python .venv $(INSTALL_UV) || \
		{ $(PYTHON) -m venv .venv && $(BIN)/pip $(INSTALL_UV); }
	$(INSTALL) pip

.venv/installed: requirements.lock | $(BIN)/uv
	$(INSTALL) --require-hashes -r requirements.lock
	$(INSTALL) --no-deps --editable .
	touch $@

.venv/dev-installed: requirements-dev.lock | .venv/installed
	$(INSTALL) --require-hashes -r requirements-dev.lock
	touch $@

node_modules: package-lock.json
	npm ci --silent
	touch $@

# The oldest client that must be able to open a dataset.
.venv/duckdb-1.4: | .venv/installed
	$(INSTALL) --no-deps --target $@ 'duckdb==1.4.*'
