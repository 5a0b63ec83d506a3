PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/pip install --quiet --constraint constraints.txt --editable
SERVING := analysis cli client contract gateway models server services teaching web
PROGRAMS := $(CURDIR)/.tools/programs

.PHONY: run classroom test format training peers test-training test-install test-image test-integration lock translations

run: $(VENV)/.serving
	$(BIN)/draftmark serve

classroom: $(VENV)/.serving
	$(BIN)/draftmark serve classroom --with-assessor

test: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy $(SERVING)
	$(BIN)/lint-imports
	$(BIN)/pytest

format: $(VENV)/.dev
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

# The libraries for `draftmark train`, `evaluate` and `bench`.
training: $(VENV)/.training

# What `draftmark evaluate errors` needs beyond Python packages. It takes npm and micromamba.
peers: training
	micromamba create --quiet --yes --prefix $(CURDIR)/.tools/spacy --channel conda-forge \
		--no-deps spacy-model-en_core_web_sm=3.8.0
	cp -R $$(find .tools/spacy -maxdepth 4 -name 'en_core_web_sm*' -prune) $(VENV)/lib/python*/site-packages/
	npm install --silent --no-save --prefix .tools harper.js@2.10.0

test-training: $(VENV)/.dev peers
	$(BIN)/mypy
	$(BIN)/pytest tests/training/test_*.py

# It takes strace.
test-install:
	PYTHON=$(PYTHON) bash tests/check_install.sh

# It takes root, buildah and debootstrap.
test-image:
	PYTHON=$(PYTHON) bash tests/check_image.sh

# It takes npm, micromamba, and Debian's chromium, firefox-esr, haproxy, postgresql and prometheus.
test-integration: $(VENV)/.dev $(VENV)/.integration $(PROGRAMS) .tools/web
	PATH="$(abspath $(BIN)):$$PATH:$(PROGRAMS)/bin:/usr/sbin" $(BIN)/pytest tests/integration/test_*.py
	$(BIN)/pytest --postgresql tests/classroom

$(PROGRAMS):
	micromamba create --quiet --yes --prefix $@ --channel conda-forge \
		kubernetes-helm kubernetes-server kubernetes-client etcd docker-compose geckodriver

.tools/web:
	npm install --silent --no-save --prefix $@ axe-core@4 openapi-fetch openapi-typescript@7 typescript@5

translations: $(VENV)/.dev
	$(BIN)/python -m draftmark_teaching.extraction $(NEW)

lock:
	uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file constraints.txt

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.serving: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) .
	touch $@

$(VENV)/.dev $(VENV)/.training $(VENV)/.integration: $(VENV)/.%: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) '.[$*]'
	touch $@
