"""What a model is told when it is asked to split a plan into steps."""

from collections.abc import Collection

from desktop_app.instructions import roles
from desktop_app.plans import Outline, Step

LONGEST_PLAN = 200_000  # characters
_TITLE_LENGTH = 80


def prompt(text: str, outline: Outline, finished: Collection[str], wish: str) -> str:
    """Write the request. `finished` has the IDs of the steps that are done, and `wish` is the person's own words."""
    numbered = "\n".join(f"{number}|{line}" for number, line in enumerate(text.split("\n"), 1))
    wish = f"\n\nThe person adds: {wish.strip()}" if wish.strip() else ""
    return roles.prompt("split", title=outline.title, wish=wish, reading=as_read(outline, finished), text=numbered)


def as_read(outline: Outline, finished: Collection[str] = ()) -> str:
    def row(step: Step) -> str:
        mark = " (finished)" if step.done or step.id in finished else " (optional)" if step.optional else ""
        return f"- {step.id}, lines {step.line}-{step.last_line}{mark}: {step.title[:_TITLE_LENGTH]}"

    heading = "Retinue reads these steps in it:" if outline.steps else "Retinue reads no steps in it."
    return "\n".join([*(f"Warning: {warning}" for warning in outline.warnings), heading, *map(row, outline.steps)])
