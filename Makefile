PYTHON ?= python3
BIN := .venv/bin
EXTENSION := vscode-extension
HAS_NPM := $(shell command -v npm)

.PHONY: demo test oldest-python lint lint-extension generate vsix editors accuracy benchmark

demo: .venv/installed
	$(BIN)/axon-lsp check examples
	$(BIN)/axon-lsp dry-run examples/clinic.axon --anchor MedicalSafety --evidence examples/evidence/drug_labels \
	  --confidence 0.95 --text 'Take 875 mg of amoxicillin every 8 hours [evidence: amoxicillin].' || test $$? = 1
	$(BIN)/axon-lsp replay examples/help_center.axon examples/logs/help_center.jsonl --run Answer \
	  --label helpful --sweep confidence_floor

test: lint lint-extension
	$(BIN)/pytest

# Early releases of 3.11 differ from later ones, in `re` above all.
oldest-python: .tools/python-3.11.0/installed
	$(<D)/bin/pytest -q tests/runtime

.tools/python-3.11.0/installed: pyproject.toml
	micromamba create -y -q -p "$(CURDIR)/$(@D)" -c conda-forge python=3.11.0 pip
	$(@D)/bin/pip install -q --disable-pip-version-check -e '.[dev]'
	touch $@

lint: .venv/installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

ifdef HAS_NPM
lint-extension: $(EXTENSION)/node_modules/.installed
	npm --prefix $(EXTENSION) run check
else
lint-extension:
	@echo "SKIPPED: ESLint and tsc on the extension, because npm is not installed."
endif

generate: .venv/installed
	$(BIN)/python -m scripts.generate

vsix: .venv/installed $(EXTENSION)/node_modules/.installed
	npm --prefix $(EXTENSION) run package

accuracy: .venv/installed
	$(BIN)/python -m benchmarks.accuracy

benchmark: .venv/installed .tools/json-server
	$(BIN)/python -m benchmarks.speed

# Chromium comes from the system's packages.
editors: .tools/nvim .tools/nvim-0.11 .tools/code-server

.tools/nvim .tools/nvim-0.11 .tools/code-server:
	micromamba create -y -q -p "$(CURDIR)/$@" -c conda-forge $(subst nvim-,nvim=,$(@F))

.tools/json-server:
	npm install --silent --prefix $@ vscode-langservers-extracted@4.10.0

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q --disable-pip-version-check -e '.[dev]'
	touch $@

$(EXTENSION)/node_modules/.installed: $(EXTENSION)/package-lock.json
	npm --prefix $(EXTENSION) ci --no-audit --no-fund
	touch $@
