"""The IDs of a list's items."""

from desktop_app.plans.syntax.labels import Kind
from desktop_app.plans.syntax.page import Entry


def assign_ids(entries: list[Entry]) -> None:
    """Decide which IDs a list's items have. `2.5 m beam` starts with one only if most of its neighbours do."""
    most_have_ids = 2 * sum(entry.label.kind not in (Kind.NONE, Kind.PHASE) for entry in entries) > len(entries)
    for entry in entries:
        label = entry.label
        sure = label.kind in (Kind.TASK, Kind.STEP) or (label.kind is Kind.NUMBER and label.punctuated)
        if label.kind is Kind.PHASE or not (sure or most_have_ids):
            label.drop_id()
    # A list's own numbers serve, unless they start over or all say `1.` and leave the counting to Markdown.
    numbers = {entry.block.number for entry in entries if entry.label.kind is Kind.NONE}
    if len(numbers - {""}) == len(entries):
        for entry in entries:
            entry.label.id = entry.block.number
