"""Prints a followed run's progress on standard error, a line for each change."""

import shlex

from desktop_app.cli.output import one_line, print_err
from desktop_app.cli.trees import standing, symbol
from desktop_app.client.plans import ordering
from desktop_app.client.queries import reading, steered
from desktop_app.client.runs import access
from desktop_app.client.runs.access import AccessKind, AccessView
from desktop_app.client.session import Session
from desktop_app.client.views import Changes, Publication, Status


class Progress:
    def __init__(self, session: Session, run_id: str) -> None:
        self._session = session
        self._run_id = run_id
        self._printed: dict[object, object] = {
            agent.id: (agent.turn, standing(agent)) for agent in reading.tree(session, run_id).everyone()
        }
        self._printed["edit"] = steered.last_edit(run_id)

    def print_warnings(self, changes: Changes) -> None:
        for run_id, warning in changes.warnings:
            if run_id == self._run_id and self._has_changed(warning, True):
                print_err(f"Warning: {warning}")

    def print_changes(self, agent_ids: set[str]) -> None:
        for agent_id in agent_ids & reading.publishers(self._run_id):
            self._print_publications(agent_id)
        lines = self._about_the_order() if self._run_id in agent_ids else []
        edit = steered.last_edit(self._run_id) if self._run_id in agent_ids else None
        if edit and self._has_changed("edit", edit) and edit not in self._printed:  # as a warning
            lines.append(f"  {edit}")
        for agent in reading.some_agents(self._session, self._run_id, agent_ids):
            is_step = agent.parent_id is not None and not agent.is_hidden
            shown = is_step and agent.status not in (Status.PENDING, Status.PAUSED)
            if agent.parent_id is None and agent.verification.is_under_way and self._has_changed("audit", agent.turn):
                lines.append("  A verifier audits the whole run.")
            if shown and self._has_changed(agent.id, (agent.turn, standing(agent))):
                reason = f": {one_line(agent.error, 200)}" if agent.error else ""
                lines.append(f"{symbol(agent)} {one_line(agent.name)} {standing(agent)}{reason}")
        for agent_id, name, why, until in reading.retries(self._run_id):
            if self._has_changed((agent_id, "retry"), until):
                lines.append(f"  {one_line(name)} will try again: {one_line(why, 200)}")
        for refusal in access.refusals([self._run_id]):
            if self._has_changed((refusal.kind, refusal.subject), True):
                allowing = f"retinue allow {self._run_id} {shlex.quote(refusal.subject)} [--always]"
                lines.append(
                    f"  {one_line(refusal.by[0], 60)} was refused {describe(refusal)}. To allow it: {allowing}"
                )
        if lines:
            print_err("\n".join(lines))

    def _about_the_order(self) -> list[str]:
        order = ordering.of_run(self._run_id)
        if order and order.is_under_way and self._has_changed("order", True):
            return ["A model is working out which steps can run side by side."]
        if order and order.is_proposed and order.gain and self._has_changed("order", order.gain):
            return [f"The proposed order: {ordering.in_words(order.gain)}."]
        return []

    def _print_publications(self, agent_id: str) -> None:
        for launch in reading.launches(agent_id):
            for plan in launch.publications:
                if not self._has_changed((launch.id, plan.plan_id), plan.outcome):
                    continue
                if plan.outcome == Publication.PUBLISHED:
                    print_err(f"Published {one_line(plan.title)}, version {plan.version}.")
                elif plan.outcome == Publication.FAILED:
                    print_err(f"Could not publish {one_line(plan.title)}, and the launch goes on. {plan.error}")

    def _has_changed(self, subject: object, state: object) -> bool:
        known = self._printed.get(subject)
        self._printed[subject] = state
        return known != state


def describe(refusal: AccessView) -> str:
    if refusal.kind == AccessKind.LOGINS:
        return f"your login for {refusal.detail}, which its code could then read"
    if refusal.kind == AccessKind.PATH:
        return f"the hidden path {one_line(refusal.detail, 300)}"
    return f"{refusal.subject}, on this machine or its network" if refusal.local else f"the host {refusal.subject}"
