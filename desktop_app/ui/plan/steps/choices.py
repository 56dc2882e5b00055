"""What a person has changed about a plan's next launch."""

from collections import Counter
from collections.abc import Iterable

from desktop_app.client.plans.ordering import OrderChoice
from desktop_app.client.runs.starting import LaunchChoice
from desktop_app.client.views import StepView
from desktop_app.plans.ordering.choice import Pair
from desktop_app.ui.plan.steps.snapshot import Snapshot

DEFAULT_ROLE = "worker"


class Choices:
    def __init__(self, role: str, model: str | None) -> None:
        self.role = role
        self.model = model
        self.parallel = False
        self.proposed: bool | None = None  # until the person chooses, a proposal is used if there is one
        self._added: list[Pair] = []
        self._removed: list[Pair] = []
        self.prompts: dict[str, str] = {}  # by step ID, like the ticks
        self.models: dict[str, str] = {}
        self.efforts: dict[str, str] = {}
        self._ticks: dict[str, bool] = {}  # only those that differ from what would run anyway
        self.basis: Snapshot | None = None  # the steps that those IDs name

    @property
    def has_step_edits(self) -> bool:
        return bool(self._ticks or self.prompts or self.models or self.efforts or self.has_edge_edits)

    @property
    def has_edge_edits(self) -> bool:
        return bool(self._added or self._removed)

    def add_edge(self, pair: Pair) -> None:
        if pair in self._removed:
            self._removed.remove(pair)
        if pair not in self._added:
            self._added.append(pair)

    def remove_edge(self, pair: Pair, *, is_by_hand: bool) -> None:
        if pair in self._added:
            self._added.remove(pair)
        if not is_by_hand and pair not in self._removed:
            self._removed.append(pair)

    def undo_edge_edits(self) -> None:
        self._added = []
        self._removed = []

    def is_ticked(self, step: StepView) -> bool:
        return self._ticks.get(step.id, step.chosen)

    def tick(self, steps: Iterable[StepView], ticked: bool) -> None:
        for step in steps:
            if ticked == step.chosen:
                self._ticks.pop(step.id, None)
            else:
                self._ticks[step.id] = ticked

    def set_prompt(self, step: StepView, prompt: str) -> None:
        if prompt.strip() in ("", step.prompt.strip()):
            self.prompts.pop(step.id, None)
        else:
            self.prompts[step.id] = prompt

    def set_model(self, step: StepView, model: str | None, effort: str | None) -> None:
        for chosen, value in ((self.models, model), (self.efforts, effort)):
            if value:
                chosen[step.id] = value
            else:
                chosen.pop(step.id, None)

    def model_label(self, step: StepView) -> str:
        """Name a step's own model and effort, if it has either."""
        effort = f"{self.efforts[step.id]} effort" if step.id in self.efforts else ""
        return ", ".join(filter(None, [self.models.get(step.id), effort]))

    def launch_choice(self) -> LaunchChoice:
        chosen = None
        if self._ticks and self.basis:
            chosen = tuple(step.id for step in self.basis.view.steps if self.is_ticked(step))
        role = None if self.role == DEFAULT_ROLE else self.role
        order = OrderChoice(self.proposed, tuple(self._added), tuple(self._removed))
        return LaunchChoice(
            role,
            self.model,
            chosen,
            dict(self.prompts),
            self.parallel,
            models=dict(self.models),
            efforts=dict(self.efforts),
            order=order,
        )

    def follow(self, new: Snapshot) -> list[str]:
        """Carry the edits over to newer steps. Return the IDs whose prompts were dropped because their text changed."""
        if new.view.error:  # they wait for the text to be mended
            return []
        old = self.basis
        self.basis = new
        if old is None or not self.has_step_edits:
            return []
        ticks = self._ticks
        prompts = self.prompts
        models = self.models
        efforts = self.efforts
        self._ticks = {}
        self.prompts = {}
        self.models = {}
        self.efforts = {}
        if _was_launched(old, new):
            self.undo_edge_edits()
            return []
        dropped = []
        successors = _successors(old, new)
        ids = {before: step.id for before, step in successors}
        for pairs in (self._added, self._removed):
            pairs[:] = [(ids[later], ids[earlier]) for later, earlier in pairs if later in ids and earlier in ids]
        for before, step in successors:
            self.set_model(step, models.get(before), efforts.get(before))
            if before in ticks:
                self.tick([step], ticks[before])
            if before in prompts and old.digests[before] == new.digests[step.id]:
                self.prompts[step.id] = prompts[before]
            elif before in prompts:
                dropped.append(step.id)
        return dropped


def _was_launched(old: Snapshot, new: Snapshot) -> bool:
    """Tell whether the steps were launched between two snapshots. Edits kept longer would run a step again."""
    known = {step.agent_id for step in old.view.steps}
    arrived = [step for step in new.view.steps if step.agent_id and step.agent_id not in known]
    return bool(arrived) and (old.version == new.version or new.running)


def _successors(old: Snapshot, new: Snapshot) -> list[tuple[str, StepView]]:
    """Pair old IDs with the steps that they have become. An inserted step shifts IDs, so text is matched first."""
    left = {step.id: step for step in old.view.steps}
    right = {step.id: step for step in new.view.steps}
    pairs = []
    for aspects in (("words", "id"), ("words",), ("title", "id"), ("title",), ("id",)):
        old_keys = {_key(step, old, aspects): step.id for step in left.values()}
        new_keys = {step.id: _key(step, new, aspects) for step in right.values()}
        uses = Counter(new_keys.values())
        for step_id, key in new_keys.items():
            if key in old_keys and uses[key] == 1:
                del left[old_keys[key]]
                pairs.append((old_keys[key], right.pop(step_id)))
    return pairs


def _key(step: StepView, snapshot: Snapshot, aspects: tuple[str, ...]) -> tuple[str, ...]:
    known = {"words": snapshot.digests[step.id], "title": step.title, "id": step.id}
    return tuple(known[aspect] for aspect in aspects)
