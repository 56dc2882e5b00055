"""One sentence on how two versions of a plan differ."""

from collections import Counter

from desktop_app.client.plans import steps
from desktop_app.plans import PlanError, Step, read_outline
from desktop_app.ui.diffs.lines import compare


def describe_change(old_text: str, new_text: str, file_name: str = "") -> str:
    """Parses both texts, so it can be slow."""
    lines = compare(old_text, new_text)
    if not lines.added and not lines.removed:
        return "No line changed."
    counts = [(count, verb) for count, verb in _step_changes(old_text, new_text, file_name) if count]
    parts = [f"{count:,} {verb}" for count, verb in counts]
    if counts:
        count, verb = counts[0]
        parts[0] = f"{count:,} {'step' if count == 1 else 'steps'} {verb}"
    return " · ".join(filter(None, [", ".join(parts), f"+{lines.added:,} −{lines.removed:,} lines"]))


def _step_changes(old_text: str, new_text: str, file_name: str) -> list[tuple[int, str]]:
    try:
        old, new = (read_outline(text, name=file_name).steps for text in (old_text, new_text))
    except PlanError:
        return []
    old_words = [steps.digest(step) for step in old]
    new_words = [steps.digest(step) for step in new]
    gone = _unmatched(old, old_words, new_words)
    fresh = _unmatched(new, new_words, old_words)
    titles = {step.title for step in gone} & {step.title for step in fresh}
    ids = {step.id for step in gone if step.title not in titles} & {
        step.id for step in fresh if step.title not in titles
    }
    changed = len(titles) + len(ids)
    were_open = {words for step, words in zip(old, old_words, strict=True) if not step.done}
    ticked = sum(step.done and words in were_open for step, words in zip(new, new_words, strict=True))
    return [(len(fresh) - changed, "added"), (len(gone) - changed, "removed"), (changed, "changed"), (ticked, "ticked")]


def _unmatched(these: tuple[Step, ...], their_words: list[str], other_words: list[str]) -> list[Step]:
    spare = Counter(other_words)
    unmatched = []
    for step, words in zip(these, their_words, strict=True):
        spare[words] -= 1
        if spare[words] < 0:
            unmatched.append(step)
    return unmatched
