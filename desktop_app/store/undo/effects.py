"""What an undo does to agents. It is stored before the branch moves, so that anyone can finish it."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Effects:
    """Agents are given by their IDs."""

    requests: list[int] = field(default_factory=list)  # the merges that come off the branch
    undone: list[str] = field(default_factory=list)  # whose steps are open again, for a later run
    redone: str | None = None  # starts afresh
    replayed: dict[str, list[str]] = field(default_factory=dict)  # each with the commits that take its work off
    stands_on: dict[str, list[str]] = field(default_factory=dict)  # for each, the others whose files it changed too
    replacement: tuple[str, str, bool] | None = None  # a fork, whose work the redone step hands in as its own
    words: str = ""
    model: str | None = None
    trimmed: list[str] = field(default_factory=list)  # some of whose work is dropped
    puts_back: int | None = None  # an undo's ID
    remade: list[tuple[str, str, str]] = field(default_factory=list)  # a commit, and its copy's parent and ID
    is_own_work: bool = False  # what is put back is a new commit of the run's, and not a revert of a drop

    # Once it is done, what putting it back must restore.
    judgements: list[int] = field(default_factory=list)
    checks: list[int] = field(default_factory=list)
    turn: int = 0
    first_turn: int = 1
