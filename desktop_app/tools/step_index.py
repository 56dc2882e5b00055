"""The list of what a plan's earlier steps changed, as a step reads it."""

from desktop_app.store.agents import neighbours
from desktop_app.store.agents.neighbours import EarlierStep

INDEX_ID = "steps"  # under which read_result has the whole list


def line(step: EarlierStep, most_files: int | None = None) -> str:
    files = list(dict.fromkeys(step.files))
    shown = files[:most_files]
    more = f", and {len(files) - len(shown)} more" if len(files) > len(shown) else ""
    return f"- {step.name} → {', '.join(shown)}{more}" if files else f"- {step.name}"


def whole(run_id: str) -> str:
    """List every completed step, oldest first, so that pages keep their place as others complete."""
    return "\n".join(reversed([line(step) for step in neighbours.earlier(run_id)])) or "No step has completed."
