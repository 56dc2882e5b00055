"""Finds facts in a diff that bear on whether a step is done, with no model."""

from collections.abc import Iterable
from dataclasses import replace

from desktop_app.domain.verification import Signal, SignalKind
from desktop_app.signals.check_changes import check_changes
from desktop_app.signals.diff import parse_diff
from desktop_app.signals.named_files import untouched_files
from desktop_app.signals.removed_tests import removed_tests
from desktop_app.signals.skipped_tests import skipped_tests
from desktop_app.signals.source import read_sources
from desktop_app.signals.stubs import stubs

MOST_OF_A_KIND = 5


def find_signals(diff: str, *, task: str, check: str | None) -> list[Signal]:
    """Read a diff that git wrote. `task` is the step's own text, and `check` the project's check command."""
    parsed = parse_diff(diff)
    sources = read_sources(parsed.files)
    kinds: list[Iterable[Signal]] = [
        [] if diff.strip() else [Signal(SignalKind.NO_CHANGE, "No file was changed.")],
        removed_tests(sources, cut=parsed.cut),
        skipped_tests(sources),
        check_changes(parsed.files, check or ""),
        stubs(sources),
        [] if parsed.cut else untouched_files(parsed.files, task),  # the file may be in the part that is missing
    ]
    return [signal for kind in kinds for signal in _capped(list(kind))]


def _capped(signals: list[Signal]) -> list[Signal]:
    kept = signals[:MOST_OF_A_KIND]
    if more := len(signals) - len(kept):
        kept[-1] = replace(kept[-1], text=f"{kept[-1].text.removesuffix('.')} (and {more:,} more of this kind).")
    return kept
