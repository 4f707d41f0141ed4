# Each target sets up what it needs in .venv. Only Python 3.11+ and make are assumed.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: demo run test lint bench catalogues

demo: .venv/installed
	@$(BIN)/monthend demo

run: .venv/installed
	@$(BIN)/monthend run

test: .venv/installed-dev
	$(BIN)/pytest --quiet --numprocesses 2

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks.speed

# Bring each language's catalogue up to date with the messages in the source.
catalogues: .venv/installed
	$(BIN)/pybabel --quiet extract --no-location --sort-output --output .venv/messages.pot bot
	for po in bot/locales/*.po; do \
		$(BIN)/pybabel --quiet update --input-file .venv/messages.pot --output-file $$po \
			--locale $$(basename $$po .po) --no-fuzzy-matching --ignore-obsolete \
			--ignore-pot-creation-date --no-wrap; \
	done

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing into .venv ..." >&2
	@$(INSTALL) --editable . </dev/null >&2
	@touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable '.[dev]'
	@touch $@ .venv/installed
