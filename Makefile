# Needs only Python 3.11+ and make. Everything is installed inside this folder.
PYTHON ?= python3
UV_VERSION := 0.13.15
UV := .tools/bin/uv
BIN := .venv/bin
SYNC = $(UV) sync --locked --compile-bytecode --python "$$($(PYTHON) -c 'import sys; print(sys.executable)')"
LIGHT := .venv/.light
READY := .venv/.ready
train = NLTK_DATA=.venv/nltk_data GCDT="$(GCDT)" GUM="$(GUM)" TEXTS="$(TEXTS)" RUNS=$(RUNS) \
	$(BIN)/allennlp train training_configs/pretrained/$(1).jsonnet -s $(RUNS)/$(1) \
	--include-package cdp_allennlp --overrides '{"model.encoder.bfloat16": $(BFLOAT16)}'
bundle = $(BIN)/cdp export $(RUNS)/$@/model.tar.gz cdp_allennlp/pretrained/$@ --half && \
	$(BIN)/cdp calibrate cdp_allennlp/pretrained/$@ "$(1)"
GCDT ?= corpora/gcdt
GUM ?= corpora/gum
RUNS ?= runs
BFLOAT16 ?= false

.PHONY: demo test lint setup zh zh-fast en

demo: $(LIGHT)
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

# These three retrain the bundled models, in a new folder RUNS. Their cards say from what.
zh: $(READY)
	$(if $(wildcard $(GUM)/rst/rstweb),,$(error $(GUM) is no checkout of GUM; run: cdp download gum $(GUM)))
	$(call train,zh-encoder)
	$(call train,zh-english)
	$(call train,zh)
	$(call bundle,$(GCDT)/data/rs3/dev)

zh-fast: $(READY)
	$(if $(TEXTS),,$(error name a file of unlabelled Chinese, as in: make zh-fast TEXTS=texts.jsonl))
	$(call train,zh-fast-encoder)
	$(call train,zh-fast)
	$(call bundle,$(GCDT)/data/rs3/dev)

en: $(READY)
	$(call train,en)
	$(call bundle,$(GUM)/rst/rstweb#validation)

$(UV):
	$(PYTHON) -m venv .tools
	.tools/bin/python -m pip install --quiet --disable-pip-version-check uv==$(UV_VERSION)

$(LIGHT): uv.lock setup.cfg pyproject.toml | $(UV)
	$(SYNC) --no-dev --inexact
	@touch $@

$(READY): uv.lock setup.cfg pyproject.toml | $(UV)
	$(SYNC) --all-extras
	@# allennlp tries to download NLTK data, which nothing here uses, unless this folder exists.
	@mkdir -p .venv/nltk_data/tokenizers/punkt
	@touch $@ $(LIGHT)
