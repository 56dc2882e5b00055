"""Says when a plan would run one step at a time, and how to ask for a better order."""

from collections.abc import Collection

from desktop_app.cli.output import print_err
from desktop_app.plans.ordering import arranging
from desktop_app.plans.ordering.arranging import Readings


def print_if_serial(plan: Readings, chosen: Collection[str]) -> None:
    length = arranging.serial_length(plan, chosen)
    if length is None:
        return
    how = "one at a time" if length == len(chosen) else f"mostly one at a time, {length:,} in a row"
    print_err(
        f"As written, these {len(chosen):,} steps run {how}. "
        "With --order proposed, a run first asks the model which can run side by side."
    )
