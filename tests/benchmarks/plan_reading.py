"""CPU time to read large plans. Run with `uv run python -m tests.benchmarks.plan_reading`."""

import gc
import json
import sys
import time
from contextlib import suppress

from desktop_app.plans import PlanError, read_outline, steps_to_run

SMALL, LARGE = 1_000, 10_000
MOST_SECONDS, MOST_GROWTH = 2.0, 15
REPEATS = 3


def checklist(count):
    return "".join(f"- [ ] Rename the module at place {n}\n" for n in range(count))


def spec_kit(count):
    lines = []
    for n in range(1, count + 1):
        if n % 20 == 1:
            lines.append(f"\n## Phase {n // 20}\n\n**Goal**: one more feature works.\n")
        mark, note = ("[P] ", "") if n % 5 else ("", f" (depends on T{n - 3:05})")
        lines.append(f"- [ ] T{n:05} {mark}Write `src/part_{n}.py`{note}")
    return "\n".join(lines)


def kiro(count):
    groups = [[f"{group}.{n}" for n in range(1, 6)] for group in range(1, count // 5 + 1)]
    lines = []
    for number, ids in enumerate(groups, 1):
        lines.append(f"- [ ] {number}. Build feature {number}")
        lines += [f"  - [ ] {id} Write a part\n    - _Requirements: 1.1_" for id in ids]
    waves = json.dumps({"waves": [{"id": n, "tasks": ids} for n, ids in enumerate(groups)]})
    return "\n".join([*lines, "", "```json", waves, "```"])


def task_headings(count):
    return "".join(f"### Task {n}: Write a part\n\nEdit `src/part_{n}.py`.\n\n" for n in range(1, count + 1))


def phases(count):
    shapes = ("- [ ] Write a part\n" * 5, "- Write a part\n" * 5, "".join(f"{n}. Write a part\n" for n in range(1, 6)))
    return "".join(f"## Phase {n}: A feature\n\n{shapes[n % 3]}\n" for n in range(1, count // 5 + 1))


def table(count):
    rows = "".join(f"| {n} | Write a part | to do |\n" for n in range(1, count + 1))
    return f"| # | Task | Status |\n|---|---|---|\n{rows}"


def cursor(count):
    todo = "  - id: part-{}\n    content: Write a part\n    status: pending\n    dependencies: [{}]\n"
    return "---\ntodos:\n" + "".join(todo.format(n, f"part-{n - 1}" if n else "") for n in range(count)) + "---\n"


def taskmaster(count):
    def task(id, **more):
        return {"id": id, "title": "Write a part", "status": "pending", "dependencies": [id - 1][: id - 1], **more}

    tasks = [task(n, subtasks=[task(m) for m in range(1, 6)]) for n in range(1, count // 5 + 1)]
    return json.dumps({"master": {"tasks": tasks}}, indent=2)


def cpu_seconds(work, argument):
    """The best of a few runs, since other load only ever adds time."""
    times = []
    for _ in range(REPEATS):
        gc.collect()
        start = time.process_time()
        work(argument)
        times.append(time.process_time() - start)
    return min(times)


def refuse(text):
    with suppress(PlanError):
        read_outline(text)
        sys.exit("An oversized plan was accepted.")


def main():
    print(f"{'CPU seconds':<14}{SMALL:>8,}{LARGE:>8,}{'growth':>8}{'links':>8}{'select':>8}{'refuse 50,000':>15}")
    missed = []
    for write in (checklist, spec_kit, kiro, task_headings, phases, table, cursor, taskmaster):
        small, large = (cpu_seconds(read_outline, write(count)) for count in (SMALL, LARGE))
        refusal = cpu_seconds(refuse, write(5 * LARGE))
        outline = read_outline(write(LARGE))
        assert len(outline.steps) == LARGE and not outline.warnings
        links = sum(len(step.after) for step in outline.steps)
        select = cpu_seconds(steps_to_run, outline)
        print(f"{write.__name__:<14}{small:8.3f}{large:8.3f}{large / small:8.1f}{links:8,}{select:8.3f}{refusal:15.3f}")
        if large >= MOST_SECONDS or large > MOST_GROWTH * small:
            missed.append(write.__name__)
    if missed:
        sys.exit(f"Over {MOST_SECONDS} s or {MOST_GROWTH} times the growth: {', '.join(missed)}.")


if __name__ == "__main__":
    main()
