"""Finds facts in a diff that bear on whether a step is done, with no model."""

from desktop_app.domain.verification import Signal, SignalKind


def find_signals(diff: str, *, task: str, check: str | None) -> list[Signal]:
    """Read a diff that git wrote. `task` is the step's own text, and `check` the project's check command."""
    return [] if diff.strip() else [Signal(SignalKind.NO_CHANGE, "No file was changed.")]
