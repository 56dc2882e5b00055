"""A plan's version, as it travels to and from the Drive."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Save:
    """One version of a plan, the same wherever it is copied. The latest by `rank` is the plan's text."""

    id: str
    plan_id: str
    title: str
    content: str
    author: str
    saved_at: float

    @property
    def rank(self) -> tuple[float, str]:
        return self.saved_at, self.id
