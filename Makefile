# Each target sets up what it needs in .venv, from the versions pinned in requirements.txt.
PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

.PHONY: demo lab test test-browser test-hub lint bench pins

demo: $(READY)
	$(BIN)/knn-course demo

# A notebook that is already in my-work/ is never replaced.
lab: $(READY)
	@for release in release/*; do \
	    copy=my-work/$${release#release/}; \
	    [ -d $$copy ] || { mkdir -p my-work && cp -R $$release $$copy; }; \
	    cp -R course_lab $$copy/; \
	done
	JUPYTER_CONFIG_PATH="$(CURDIR)/deploy/config/student" $(BIN)/jupyter lab --allow-root my-work $(ARGS)

test: $(READY)
	$(BIN)/pytest -n auto --dist worksteal --ignore tests/browser --ignore tests/hub $(ARGS)

test-browser: $(READY)
	$(BIN)/pytest tests/browser $(ARGS)

test-hub: $(READY)
	$(BIN)/pytest tests/hub $(ARGS)

lint: $(READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

bench: $(READY)
	$(BIN)/python -m benchmarks $(ARGS)

pins: $(READY)
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11.0 --all-extras --upgrade \
	    --no-annotate --custom-compile-command "make pins" pyproject.toml -o requirements.txt

$(READY): pyproject.toml requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -c requirements.txt -e ".[dev]"
	touch $@
