# Needs only Python 3.11+ and make. Everything is installed inside this folder.
PYTHON ?= python3
UV_VERSION := 0.13.15
UV := .tools/bin/uv
BIN := .venv/bin
READY := .venv/.ready

.PHONY: demo test lint setup

demo: $(READY)
	@$(BIN)/cdp parse fixtures/example.txt --format json --output .venv/demo.jsonl
	@$(BIN)/cdp convert .venv/demo.jsonl --format tree
	@$(BIN)/cdp convert .venv/demo.jsonl --format html --output demo.html
	@echo; echo "Open demo.html to see this tree as a page."

test: $(READY)
	$(BIN)/pytest

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

setup: $(READY)

$(UV):
	$(PYTHON) -m venv .tools
	.tools/bin/python -m pip install --quiet --disable-pip-version-check uv==$(UV_VERSION)

$(READY): uv.lock setup.cfg pyproject.toml | $(UV)
	$(UV) sync --locked --all-extras --compile-bytecode --python "$$($(PYTHON) -c 'import sys; print(sys.executable)')"
	@# allennlp tries to download NLTK data, which nothing here uses, unless this folder exists.
	@mkdir -p .venv/nltk_data/tokenizers/punkt
	@touch $@
