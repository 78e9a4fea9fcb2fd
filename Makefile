# Every path is relative, so the checkout may lie under a folder with spaces.
BIN := .venv/bin
PYTHON ?= $(shell for name in python3 python3.14 python3.13 python3.12 python3.11; do \
	$$name -c 'import sys; sys.exit(sys.version_info < (3, 11, 5))' 2>/dev/null && echo $$name && break; done)
TRANSLATIONS := $(patsubst %.po,%.mo,$(wildcard locale/*/LC_MESSAGES/*.po))

# Shells and hosting platforms export these names, and only the command line should move the server.
HOST := 127.0.0.1
PORT := 8000
ARGS :=
PIP := $(BIN)/python -m pip

# Development commands leave the real instance alone.
SCRATCH := export ADSTEWARD_HOME="$$(mktemp -d /tmp/adsteward-XXXXXX)"; trap 'rm -rf "$$ADSTEWARD_HOME"' EXIT;

# Progress stays on the terminal. Complaints go to a file, since a missing download is pages of them.
INSTALL = $(PIP) install --constraint constraints.txt --editable $(1) 2>.venv/install.log || { \
	echo "Could not install the Python packages (see .venv/install.log). Check the network, or set PIP_INDEX_URL to a mirror." >&2; \
	exit 1; }

.PHONY: run test bench lint messages constraints

run: .venv/.installed $(TRANSLATIONS)
	@exec $(BIN)/adsteward up --host $(HOST) --port $(PORT) $(ARGS)

test: .venv/.installed-dev $(TRANSLATIONS)
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder $(ARGS)

bench: .venv/.installed-dev $(TRANSLATIONS)
	@$(BIN)/python -m benchmarks $(ARGS)

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	@$(SCRATCH) $(BIN)/python manage.py makemigrations --check --dry-run $(notdir $(patsubst %/,%,$(dir $(wildcard apps/*/models.py apps/*/models))))

# Collects new strings into the .po files. This alone needs gettext.
messages: .venv/.installed
	@$(SCRATCH) $(BIN)/python manage.py makemessages --all --no-location --no-obsolete --no-wrap \
		--ignore benchmarks --ignore build --ignore dist --ignore docs --ignore tests
	@$(MAKE) --no-print-directory $(TRANSLATIONS)

# Pins what pyproject.toml needs, and nothing else. Present pins stay: delete a line to upgrade it.
constraints:
	$(PYTHON) -m venv --clear build/constraints
	build/constraints/bin/python -m pip install --quiet --constraint constraints.txt --editable '.[dev]'
	build/constraints/bin/python -m pip freeze --exclude-editable > constraints.txt
	rm -rf build/constraints

$(BIN)/pip:
	@test -n "$(PYTHON)" || { echo "AdSteward needs Python 3.11.5 or later. Name yours with PYTHON=..."; exit 1; }
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml constraints.txt | $(BIN)/pip
	@$(call INSTALL,.)
	@touch $@

.venv/.installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	@$(call INSTALL,'.[dev]')
	@touch .venv/.installed $@

%.mo: %.po | .venv/.installed
	$(BIN)/pybabel --quiet compile --input-file $< --output-file $@ --locale $(word 2,$(subst /, ,$<))
