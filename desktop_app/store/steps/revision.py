"""How a plan's steps differ between the version that a run has and the current one."""

from pathlib import Path

from desktop_app.domain.agents import Child
from desktop_app.domain.statuses import Status
from desktop_app.plans import PlanError, Step, matching
from desktop_app.store.agents import queries
from desktop_app.store.db.tables import Launch
from desktop_app.store.runs import plans, runs
from desktop_app.store.steps import children


class Revision:
    """Compares the two versions, or raises PlanError if a run cannot follow the current one."""

    def __init__(self, launch: Launch) -> None:
        assert launch.plan_id is not None
        self._launch = launch
        self._plan = plans.get(launch.plan_id)
        self.version = self._plan.version
        self._before = children.outline(launch.plan_id, version=launch.plan_version)
        self._after = children.outline(launch.plan_id)
        self.old = {step.id: step for step in self._before.steps}
        self.new = {step.id: step for step in self._after.steps}
        self.new_ids = matching.match(self._before.steps, self._after.steps)
        if not self.new:
            raise PlanError("It has no steps.")
        if self._before.format != self._after.format and 2 * len(self.new_ids) < len(self.old):
            raise PlanError(f"It now reads as {self._after.format}, with other steps.")
        self._names = children.names_of(self._after.steps)
        self._references = children.references_of(self._plan, Path(runs.get(launch.run_id).workspace))

    def successor(self, old_id: str | None) -> Step | None:
        return self.new.get(self.new_ids.get(old_id or "", ""))

    def is_closed(self, old_id: str | None) -> bool:
        """Tell whether this edit has ticked a step, or made it optional."""
        old = self.old[old_id or ""]
        new = self.new[self.new_ids[old.id]]
        return new.done > old.done or new.optional > old.optional

    def opened(self) -> list[Step]:
        """List the open steps that are new, or that were ticked or optional. Another run's work stays done."""
        were_open = {self.new_ids.get(step.id) for step in self.old.values() if not (step.done or step.optional)}
        found = [step for step in self.new.values() if not (step.done or step.optional or step.id in were_open)]
        earlier = queries.step_agents(self._plan.id) if found else []
        done = {
            agent.step_digest
            for agent in earlier
            if agent.status == Status.COMPLETED and agent.run_id != self._launch.run_id
        }
        done -= {matching.digest(step) for step in self.new.values() if step.id in were_open}  # a step that repeats
        return [step for step in found if matching.digest(step) not in done]

    def child(self, step: Step, role: str, model: str | None) -> Child:
        """Build the agent for a step of the current version, with no order."""
        prompt = children.prompt(step, self._plan.id, self._after.title, self._references)
        return Child(self._names[step.id], prompt, role, model, (), step.id, matching.digest(step), step.text)

    def name(self, step: Step) -> str:
        return self._names[step.id]

    def has_other_words(self, old_id: str, text: str | None) -> bool:
        """Tell whether a step now asks for anything but `text`, which is what its agent was given."""
        new = self.new[self.new_ids[old_id]]
        return matching.wording(text or self.old[old_id].text, old_id) != matching.wording(new.text, new.id)

    def has_other_introduction(self, old_id: str) -> bool:
        return self.old[old_id].introduction.split() != self.new[self.new_ids[old_id]].introduction.split()

    def prompt(self, old_id: str, text: str | None, prompt: str) -> tuple[str, bool]:
        """Bring an agent's prompt up to date, and say whether a person's own wording of it was dropped for that.

        What they wrote around the step's text stays. A prompt without that text stays until the step is reworded.
        """
        old = self.old[old_id]
        new = self.new[self.new_ids[old_id]]
        fresh = children.prompt(new, self._plan.id, self._after.title, self._references)
        if prompt == children.prompt(old, self._plan.id, self._before.title, self._references):
            return fresh, False
        quoted = (text or old.text).strip()
        if quoted not in prompt:
            return (fresh, True) if self.has_other_words(old_id, text) else (prompt, False)
        if old.introduction.strip():
            prompt = prompt.replace(old.introduction.strip(), new.introduction.strip(), 1)
        return prompt.replace(f"step {old_id} of", f"step {new.id} of", 1).replace(quoted, new.text.strip(), 1), False
