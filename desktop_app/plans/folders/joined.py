"""One text that holds the plan files of a folder, each below a comment that names it.

Each file is read in its own format. Its steps' IDs begin with its number: `01-02.3` is task 3 of `01-02-PLAN.md`.
"""

import dataclasses
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import PurePath

from desktop_app.plans.folders.file_order import FileOrder, order_files
from desktop_app.plans.formats import gsd
from desktop_app.plans.limits import check_links, check_steps
from desktop_app.plans.outline import Outline, PlanError, Step, Uncovered
from desktop_app.plans.syntax.title import read_title

_DIVIDER = re.compile(r"<!-- plan file: (?P<name>.+?)(?P<finished> \(finished\))? -->\s*")
_START = re.compile(r"\s*+(?:#[^\n]*+\s*+)?<!-- plan file: [^\n]* -->")
_NUMBER = re.compile(r"[0-9]+[a-z]?(?:[.-][0-9]+[a-z]?)*(?![a-z])", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Part:
    name: str
    text: str
    is_finished: bool = False  # by a record outside the file
    offset: int = 0  # the number of lines above it


def join(title: str, parts: Sequence[Part]) -> str:
    pieces = [f"# {title}\n"]
    for part in parts:
        pieces += [f"<!-- plan file: {part.name}{' (finished)' if part.is_finished else ''} -->", part.text]
    return "\n".join(pieces)


def is_joined(text: str) -> bool:
    return _START.match(text) is not None


def split(text: str) -> list[Part]:
    lines = text.split("\n")
    dividers = [(number, found) for number, line in enumerate(lines) if (found := _DIVIDER.fullmatch(line))]
    check_steps(len(dividers))
    ends = [*(number for number, _ in dividers[1:]), len(lines)]
    return [
        Part(found["name"], "\n".join(lines[number + 1 : end]), bool(found["finished"]), number + 1)
        for (number, found), end in zip(dividers, ends, strict=False)
    ]


def keys_of(parts: Sequence[Part]) -> list[str]:
    """Give each file the start of its steps' IDs: its number, or where two share that, its name."""
    stems = [PurePath(part.name).stem for part in parts]
    numbers = [found[0] if (found := _NUMBER.search(stem)) else stem for stem in stems]
    shared = Counter(numbers)
    shared.update(number[: dot.start()] for number in numbers for dot in re.finditer(r"\.", number))  # 2 beside 2.1
    keys = [number if shared[number] == 1 else stem for number, stem in zip(numbers, stems, strict=True)]
    keys = [f"{key}-0" if shared[key] > 1 else key for key in keys]
    if repeated := [key for key, count in Counter(keys).items() if count > 1]:
        raise PlanError(f"The plan has two files called {repeated[0]}.")
    return keys


def read(text: str, name: str, read_file: Callable[..., Outline], *, parallel: bool) -> Outline:
    """Read a joined text, with `read_file` for the text of each file."""
    parts = split(text)
    keys = keys_of(parts)
    headers = [gsd.read_header(part.text.split("\n")) for part in parts]
    outlines: list[Outline] = []
    count = 0
    for part, key, header in zip(parts, keys, headers, strict=True):
        try:
            outlines.append(_in_place(read_file(part.text, name=part.name, parallel=parallel), part, key, header))
        except PlanError as error:
            raise PlanError(f"{part.name}: {error}") from None
        count += len(outlines[-1].steps)
        check_steps(count)
    order = order_files([part.name for part in parts], keys, headers, parallel=parallel)
    warnings = [warning for outline in outlines for warning in outline.warnings]
    warnings += [warning for file, warning in order.warnings if not all(step.done for step in outlines[file].steps)]
    formats = {outline.format for outline in outlines if outline.steps} or {"none"}
    uncovered = tuple(text for outline in outlines for text in outline.uncovered)
    format = formats.pop() if len(formats) == 1 else "folder"
    return Outline(read_title(text, name), format, _linked(outlines, order), tuple(warnings), uncovered)


def _in_place(outline: Outline, part: Part, key: str, header: gsd.Header) -> Outline:
    """Give a file's outline the IDs and lines that it has in the whole."""
    is_finished = part.is_finished or header.is_complete
    heading = outline.title if key in outline.title else f"{key} {outline.title}"
    steps = tuple(
        dataclasses.replace(
            step,
            id=f"{key}.{step.id}",
            after=tuple(f"{key}.{id}" for id in step.after),
            line=step.line + part.offset,
            last_line=step.last_line + part.offset,
            done=step.done or is_finished,
            section=heading,
            introduction="\n\n".join(filter(None, [f"It is in {part.name}.", step.section, step.introduction])),
        )
        for step in outline.steps
    )
    left_out = outline.uncovered
    if not steps and not left_out and part.text.strip():
        left_out = (Uncovered(1, part.text.rstrip().count("\n") + 1, outline.title),)
    warnings = [*dict.fromkeys([*(text.warning for text in left_out), *outline.warnings])]
    uncovered = [
        dataclasses.replace(text, line=text.line + part.offset, last_line=text.last_line + part.offset)
        for text in left_out
    ]
    if is_finished:
        return Outline(outline.title, outline.format, steps)
    named = tuple(f"{part.name}: {warning}" for warning in warnings if warning != header.warning)
    return Outline(outline.title, outline.format, steps, named, tuple(uncovered))


def _linked(outlines: Sequence[Outline], order: FileOrder) -> tuple[Step, ...]:
    """Have each file's first steps wait for the last steps of the files that it waits for."""
    last_steps: dict[int, list[str]] = {}
    linked: dict[int, list[Step]] = {}
    links = 0
    for file in order.sequence:
        steps = outlines[file].steps
        earlier = tuple(dict.fromkeys(id for other in sorted(order.after[file]) for id in last_steps[other]))
        links += len(earlier) * sum(not step.after for step in steps)
        check_links(links)
        linked[file] = [dataclasses.replace(step, after=step.after or earlier) for step in steps]
        awaited = {id for step in steps for id in step.after}
        last_steps[file] = [step.id for step in steps if step.id not in awaited] or list(earlier)
    return tuple(step for file in sorted(linked) for step in linked[file])
