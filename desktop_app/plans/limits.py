"""The sizes past which a plan is refused."""

from desktop_app.plans.outline import PlanError

MAX_MEGABYTES = 10
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
MAX_STEPS = 10_000
MAX_DEPTH = 40
MAX_BLOCKS = 200_000
MAX_LINKS = 2_000_000
MAX_NOTES = 3 * MAX_STEPS  # keywords, and likewise IDs, in one step: room enough to name every other step


def check_steps(count: int) -> None:
    if count > MAX_STEPS:
        raise PlanError(f"The plan has more than {MAX_STEPS:,} steps, so split it into smaller plans.")


def check_depth(depth: int, line: int) -> None:
    if depth > MAX_DEPTH:
        raise PlanError(f"The plan is nested more than {MAX_DEPTH} levels deep at line {line + 1}.")


def check_notes(count: int, line: int) -> None:
    if count > MAX_NOTES:
        raise PlanError(
            f"The step with line {line + 1} in it has more than {MAX_NOTES:,} words or IDs that state dependencies, "
            "so put quoted text in a code block."
        )


def check_links(count: int) -> None:
    if count > MAX_LINKS:
        raise PlanError(
            f"The plan's order needs more than {MAX_LINKS:,} links between steps, "
            "so put a single step between its large groups."
        )
