# Each target sets up what it needs first.
UV := bash packaging/uv.sh
NEEDS := bash packaging/system-packages.sh
WORKERS ?= 4
TYPE_CHECKS := mypy-linux mypy-darwin mypy-win32
# Where this is set, each of the many processes that the tests start would compile every library again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test lint $(TYPE_CHECKS)

run:
	@$(NEEDS) run
	@$(UV) run retinue

test:
	@$(NEEDS) test
	QT_QPA_PLATFORM=offscreen $(UV) run pytest --numprocesses $(WORKERS) --dist worksteal $(PYTEST_FLAGS)

lint:
	@$(NEEDS) lint
	$(UV) run ruff check .
	$(UV) run ruff format --check .
	$(MAKE) --jobs 3 $(TYPE_CHECKS)
	$(UV) run lint-imports

# Each has its own cache, which another platform's would invalidate.
$(TYPE_CHECKS): mypy-%:
	$(UV) run mypy --platform $* --cache-dir .mypy_cache/$* $(MYPY_FLAGS)
mypy-darwin mypy-win32: MYPY_FLAGS := --config-file packaging/mypy-platforms.toml
