# Each target first sets up what it needs in .venv. ARGS is passed on: make test ARGS='-k verify'

ifeq ($(OS),Windows_NT)
PYTHON ?= python
RUN = .venv/Scripts/python
else
PYTHON ?= python3
RUN = .venv/bin/python
endif

.PHONY: solve test lint bench install-check

solve: .venv/core
	$(RUN) -m guesstree solve --game wordle-2021 $(ARGS)

test: .venv/dev
	$(RUN) -m pytest -n auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder $(ARGS)

lint: .venv/dev
	$(RUN) -m ruff check
	$(RUN) -m ruff format --check
	$(RUN) -m mypy
	$(dir $(RUN))lint-imports

bench: .venv/dev
	$(RUN) -m bench $(ARGS)

install-check: .venv/core
	$(RUN) scripts/check_install.py

.venv/core: pyproject.toml
	@$(PYTHON) -c "import sys; sys.exit(sys.version_info < (3, 11) and 'guesstree needs Python 3.11 or later; name one, as in: make PYTHON=python3.12')"
	$(PYTHON) -m venv .venv
	$(RUN) -m pip install --quiet --disable-pip-version-check --editable .
	@echo ready > $@

.venv/dev: .venv/core
	$(RUN) -m pip install --quiet --disable-pip-version-check --no-compile --editable ".[dev]"
	@echo ready > $@
