# Each target first sets up what it needs in .venv. ARGS is passed on: make test ARGS='-k verify'

ifeq ($(OS),Windows_NT)
PYTHON ?= python
RUN = .venv/Scripts/python
else
PYTHON ?= python3
RUN = .venv/bin/python
endif

# Or each process that a test starts would compile every module that it imports.
unexport PYTHONDONTWRITEBYTECODE

# The tools of the build stay in .venv, for rebuilds, so they are installed only once.
INSTALL = $(RUN) -m pip install --quiet --disable-pip-version-check --no-build-isolation
PYTEST = $(RUN) -m pytest -n auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder

.PHONY: solve quick test lint bench wheels site install-check

solve: .venv/core
	$(RUN) -m guesstree solve --game wordle-2021 $(ARGS)

quick: lint
	$(PYTEST) -m "not slow" $(ARGS)

test: .venv/dev
	$(PYTEST) $(ARGS)

lint: .venv/dev node_modules/.ready
	$(RUN) -m ruff check
	$(RUN) -m ruff format --check
	$(RUN) -m mypy
	$(dir $(RUN))lint-imports
	npm run --silent lint

bench: .venv/dev
	$(RUN) -m bench $(ARGS)

wheels: .venv/core
	$(RUN) scripts/hatch_build.py $(ARGS)

site: .venv/web
	$(RUN) -m scripts.website $(ARGS)

install-check: .venv/core
	$(RUN) scripts/hatch_build.py own
	$(RUN) scripts/check_install.py lowest
	$(RUN) scripts/check_install.py git

.venv/core: pyproject.toml
	@$(PYTHON) -c "import sys; sys.exit(sys.version_info < (3, 11) and 'guesstree needs Python 3.11 or later; name one, as in: make PYTHON=python3.12')"
	$(PYTHON) -m venv .venv
	$(RUN) -c "import tomllib; print(*tomllib.load(open('$<', 'rb'))['build-system']['requires'], sep='\n')" > .venv/build.txt
	$(INSTALL) --no-compile --requirement .venv/build.txt
	$(INSTALL) --editable .
	@echo ready > $@

.venv/web: .venv/core
	$(INSTALL) --no-compile --editable ".[web]"
	@echo ready > $@

.venv/dev: .venv/core
	$(INSTALL) --no-compile --editable ".[dev]"
	@echo ready | tee .venv/web > $@

node_modules/.ready: package.json
	npm install --no-package-lock --ignore-scripts --no-audit --no-fund --loglevel error
	@echo ready > $@
