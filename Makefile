PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test

run: .venv/workflows
	$(BIN)/python -m spacy project run all

# The tests start hundreds of commands, and each would compile the package where Python may not write bytecode.
test: .venv/test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/python -m compileall -q alsel_spacy
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadfile

# One stamp for each extra, so that `make run` does not wait for the test tools.
.venv/workflows .venv/test: setup.cfg
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable ".[$(@F)]"
	touch $@
