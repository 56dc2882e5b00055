# Each target sets up what it needs first.
UV := bash packaging/uv.sh
NEEDS := bash packaging/system-packages.sh
WORKERS ?= 3
# Where this is set, each of the many processes that the tests start would compile every library again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test lint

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
	@# Side by side, and each with its own cache, which another platform's would invalidate.
	printf '%s\n' linux darwin win32 | xargs -P 3 -I % $(UV) run mypy --platform % --cache-dir .mypy_cache/%
	$(UV) run lint-imports
