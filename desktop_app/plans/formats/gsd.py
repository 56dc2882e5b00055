"""GSD's `PLAN.md`, whose steps are `<task>` blocks.

The blocks only look like XML: they hold code with a bare `<` or `&`, which an XML parser refuses.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from desktop_app.plans.draft import Draft, Edit, Reference, Task
from desktop_app.plans.formats.statuses import apply_status
from desktop_app.plans.limits import check_steps
from desktop_app.plans.outline import Uncovered
from desktop_app.plans.syntax.front_matter import BrokenYamlError, find_front_matter, read_front_matter
from desktop_app.plans.syntax.labels import Kind, read_heading_label

_ATTRIBUTES = r"""(?>(?:\s++[\w:-]++\s*+=\s*+(?:"[^"]*+"|'[^']*+'|“[^”]*+”|[^\s>]++))*)"""
_OPENING = re.compile(rf"\s*+(?:<tasks>\s*+)?(?P<tag><(?P<name>task|feature)(?P<attributes>{_ATTRIBUTES}))\s*+>", re.I)
_ATTRIBUTE = re.compile(r"""([\w:-]++)\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|“([^”]*+)”|([^\s>]++))""")
_ANY_OPENING = re.compile(r"<(?:task|feature)[\s>]", re.IGNORECASE)
_STRAY_OPENING = re.compile(r"\s*+<task(?:\s|$)", re.IGNORECASE)
_FENCE = re.compile(r"\s*+(?:<\w++>)?(`{3,}+(?=[^`]*+$)|~{3,}+)(.*)")
_NO_WORK = re.compile(r"\s*+(?:$|#|<!--|</|---|```)")
_OUTER_TAGS = ("<tasks>", "</task>")
_TITLES = ("name", "title", "decision", "what-built", "action")
_LONGEST_TITLE = 200
_FOR_A_PERSON = "This step is a checkpoint for a person. Prepare what it needs, then put it to them with ask_user."


@dataclass(frozen=True, slots=True)
class Header:
    """What a plan's front matter says of its place in its phase."""

    wave: int | None = None
    depends_on: tuple[str, ...] | None = None
    is_complete: bool = False

    @property
    def warning(self) -> str:
        """What to say when the plan is run alone."""
        others = ", ".join(self.depends_on or ())
        return f"The plan depends on {others}, which it does not hold. To run a whole phase, give its folder."


@dataclass(slots=True)
class _Block:
    line: int
    opening: re.Match[str]
    end: int = 0  # past its last line
    end_column: int | None = None

    @property
    def is_feature(self) -> bool:
        return self.opening["name"].lower() == "feature"


def read(lines: list[str], front_matter: range) -> Draft | None:
    if not any(map(_ANY_OPENING.search, lines)):
        return None
    draft = Draft("gsd", [])
    blocks = list(_blocks(lines, front_matter.stop, draft.warnings))
    # A test-first plan has a `<feature>` in place of a task. One that stands apart from the tasks describes them.
    task_list = _task_list(lines)
    features = [block for block in blocks if block.is_feature and block.line not in task_list]
    if len(features) < len(blocks):
        blocks = [block for block in blocks if not block.is_feature or block.line in task_list]
    else:
        features = []
    draft.tasks = [task for block in blocks if (task := _task(lines, block, draft))]
    if not draft.tasks:
        return None
    header = read_header(lines)
    opening = "\n".join(lines[front_matter.stop : blocks[0].line])
    described = ["\n".join(lines[block.line : block.end]) for block in features]
    introduction = "\n\n".join(filter(None, [_element(opening, "objective"), *described, _element(opening, "context")]))
    for task in draft.tasks:
        task.done |= header.is_complete
        task.introduction = f"{_FOR_A_PERSON}\n\n{introduction}" if task.checkpoint else introduction
    if header.depends_on and not all(task.done for task in draft.tasks):
        draft.warnings.append(header.warning)
    if not header.is_complete:
        draft.uncovered = list(_between(lines, task_list, blocks))
    return draft


def _task_list(lines: list[str]) -> range:
    """Find the lines inside `<tasks>`."""
    tags = {line.strip().lower(): number for number, line in enumerate(lines) if "<" in line}
    return range(tags["<tasks>"] + 1, tags.get("</tasks>", len(lines))) if "<tasks>" in tags else range(0)


def _between(lines: list[str], task_list: range, blocks: list[_Block]) -> Iterator[Uncovered]:
    """Find text that stands among the tasks, and is in none."""
    starts = [task_list.start, *(block.end for block in blocks)]
    for start, end in zip(starts, [*(block.line for block in blocks), task_list.stop], strict=True):
        gap = range(max(start, task_list.start), min(end, task_list.stop))
        if text := [number for number in _unquoted(lines, gap, []) if not _NO_WORK.match(lines[number])]:
            yield Uncovered(text[0] + 1, text[-1] + 1, lines[text[0]].strip()[:_LONGEST_TITLE])


def read_header(lines: list[str]) -> Header:
    """Read each key by itself, since the prose under `must_haves` is often no valid YAML."""
    front_matter = find_front_matter(lines)
    values: dict[str, list[str]] = {}
    for number in front_matter:
        key = lines[number].partition(":")[0].lower()
        if key in ("wave", "depends_on", "status"):
            below = range(number + 1, front_matter.stop)
            end = next((n for n in below if re.match(r"\w|---", lines[n])), front_matter.stop)
            with suppress(BrokenYamlError):
                for value in read_front_matter(lines, range(number - 1, end)).members().values():
                    values[key] = [node.text for node in value.elements() or [value] if node.text]
    wave = "".join(values.get("wave", ()))
    listed = values.get("depends_on")
    return Header(
        int(wave) if re.fullmatch("[0-9]{1,6}", wave) else None,
        None if listed is None else tuple(name.strip() for names in listed for name in names.split(",")),
        "".join(values.get("status", ())).lower() in ("done", "complete", "completed"),
    )


def _blocks(lines: list[str], start: int, warnings: list[str]) -> Iterator[_Block]:
    block = None
    count = 0
    for number in _unquoted(lines, range(start, len(lines)), warnings):
        line = lines[number]
        column = 0
        if block is None and _STRAY_OPENING.match(line) and not _OPENING.match(line):
            warnings.append(f"The task at line {number + 1} is left out: write its opening tag whole, on one line.")
        while True:
            opening = _OPENING.match(line, column)
            if opening and not (block and opening["name"].lower() == "feature"):
                if block:
                    yield _unclosed(block, number, warnings)
                block = _Block(number, opening)
                count += 1
                check_steps(count)
            closing = block and re.compile(rf"(?<!`)</{block.opening['name']}\s*>", re.I).search(line, column)
            if not block or not closing:
                break
            block.end = number + 1
            block.end_column = column = closing.end()
            yield block
            block = None
        if block and line.strip().lower() == "</tasks>":
            yield _unclosed(block, number, warnings)
            block = None
    if block:
        yield _unclosed(block, len(lines), warnings)


def _unclosed(block: _Block, end: int, warnings: list[str]) -> _Block:
    block.end = max(end, block.line + 1)
    warnings.append(f"The task at line {block.line + 1} is never closed, so it is taken to end at line {block.end}.")
    return block


def _unquoted(lines: list[str], span: range, warnings: list[str]) -> Iterator[int]:
    """Yield the numbers of the lines that are outside code blocks and comments."""
    closer = ""
    opened_at = 0
    is_plan = False  # and no document that quotes one
    for number in span:
        line = lines[number]
        fence = _FENCE.match(line)
        if is_plan and closer and lines[opened_at].strip() == closer and line.rstrip().lower() in _OUTER_TAGS:
            closer = ""  # that fence was a stray one
        is_plan |= not closer and line.lower().startswith("<objective>")
        if closer == "-->":
            closer = "" if closer in line else closer
        elif closer:
            if fence and fence[1].startswith(closer) and fence[2].strip()[:1] in ("", "<"):
                closer = ""
                yield number
        elif fence or (line.lstrip().startswith("<!--") and "-->" not in line):
            closer = fence[1] if fence else "-->"
            opened_at = number
        else:
            yield number
    if closer:
        kind = "comment" if closer == "-->" else "code block"
        warnings.append(f"The {kind} at line {opened_at + 1} is never closed, so no steps are read below it.")


def _task(lines: list[str], block: _Block, draft: Draft) -> Task | None:
    opening = block.opening
    own = lines[block.line : block.end]
    own[-1] = own[-1][: block.end_column]
    body = "\n".join(own)[opening.end() :].rstrip()
    found = list(_ATTRIBUTE.finditer(opening.string, *opening.span("attributes")))
    attributes = {each[1].lower(): each[each.lastindex or 0] for each in found}
    name = attributes.get("name") or next(filter(None, (_element(body, name) for name in _TITLES)), "")
    if not name and not attributes:
        draft.warnings.append(f"The task at line {block.line + 1} has no name and no action, and is left out.")
        return None
    label = read_heading_label((name or attributes.get("type", "Task")).partition("\n")[0])
    if label.kind is not Kind.TASK:
        label.drop_id()
    # The text leaves the status out, so that a tick does not change the step's words.
    tag = " ".join([opening["name"], *(each[0] for each in found if each[1].lower() != "status")])
    task = Task(attributes.get("id") or label.id, (label.title or label.whole_title)[:_LONGEST_TITLE], block.line)
    task.text = f"<{tag}>{body}"
    task.end = block.line + task.text.count("\n") + 1
    task.checkpoint = attributes.get("type", "").lower().startswith("checkpoint")
    task.needs = [Reference(id, block.line) for id in re.findall(r"[\w.-]+", attributes.get("depends_on", ""))]
    draft.warnings += apply_status(task, attributes.get("status", ""))
    status = next((each for each in found if each[1].lower() == "status"), None)
    if status:
        start, end = status.span(status.lastindex or 0)
        task.ticks = [Edit(block.line, start, end - start, "done")]
    else:
        task.ticks = [Edit(block.line, opening.end("tag"), 0, ' status="done"')]
    return task


def _element(text: str, name: str) -> str:
    opening = re.search(f"<{name}>", text, re.IGNORECASE)
    closing = opening and re.compile(f"</{name}>", re.IGNORECASE).search(text, opening.end())
    return text[opening.end() : closing.start()].strip() if opening and closing else ""
