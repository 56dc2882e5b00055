"""Finds the headings that are counted alike, such as `Gate A` and `Gate B`, in any language."""

import re
from collections import defaultdict

from desktop_app.plans.phases.structure import Section
from desktop_app.plans.phases.topics import Topic, is_action
from desktop_app.plans.syntax import vocabulary as words
from desktop_app.plans.syntax.labels import Kind

_COUNTED = re.compile(
    r"[\W_]*+(?P<name>[^\W\d_]{1,20}+(?: [^\W\d_]{1,20}+)?)[ #-]?"
    r"(?P<count>\d{1,3}+(?>(?:\.\d{1,3})*)[a-z]?\b|(?<= )[a-z](?=\s?[:.)–—-]))",
    re.IGNORECASE,
)
_NO_WORK = re.compile(rf"(?:\w+ )?(?:{words.COUNTED_NON_WORK})", re.IGNORECASE)


def find_series(sections: list[Section]) -> list[list[Section]]:
    groups: defaultdict[tuple[str, int], list[tuple[Section, str]]] = defaultdict(list)
    for section in sections:
        if not section.entry or section.is_aside or section.is_period or section.kind not in (Kind.NONE, Kind.CODE):
            continue
        found = _COUNTED.match(section.whole_title)
        if found and not _NO_WORK.fullmatch(found["name"]) and not is_action(section.whole_title):
            groups[found["name"].casefold(), section.entry.block.level].append((section, found["count"]))
    series = [[section for section, _ in group] for group in groups.values() if len({n for _, n in group}) > 1]
    return [members for members in series if all(map(_may_be_work, members))]


def shows_work(series: list[Section]) -> bool:
    """Tell whether a series tracks progress, in its headings or with checkboxes, or mostly gives orders."""
    orders = sum(is_action(each.title) or any(listing.asks_for_work for listing in each.lists) for each in series)
    return 2 * orders >= len(series) or any(each.done or each.is_pending or each.has_boxes for each in series)


def _may_be_work(section: Section) -> bool:
    return section.parent is not None and section.parent.context not in (Topic.BACKGROUND, Topic.CHECKS, Topic.GUIDE)
