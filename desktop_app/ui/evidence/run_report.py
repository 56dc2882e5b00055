"""Lays out a run's report: what needs attention, and what a person can do about each."""

import functools
from collections.abc import Iterator, Sequence
from pathlib import Path

from PySide6.QtWidgets import QLayout, QWidget

from desktop_app.client.plans import findings, plan_views
from desktop_app.client.queries import report
from desktop_app.client.queries.report import Attention, Concern
from desktop_app.client.views import AgentView, Status, VerificationState
from desktop_app.ui.actions import agent_actions
from desktop_app.ui.core import dialogs, marks
from desktop_app.ui.core.services import Services
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.evidence.attention_line import headline
from desktop_app.ui.evidence.parts import FindingCard, link, marked
from desktop_app.ui.text import formatting, verification
from desktop_app.ui.widgets import Button, Choice, ElidingLabel, Label, row

ADD_STEPS = "Add the audit's findings as steps"
_MOST_CARDS = 30
_NAMED = 8
_FLAGGED = marks.of_status(Status.BLOCKED)._replace(word="needs attention")
_HEADINGS = {
    Concern.REJECTED: "{} was rejected",
    Concern.FAILED: "{} failed",
    Concern.AUDIT: "The audit found work that no step delivered",
    Concern.UNVERIFIED: "{} is unverified",
    Concern.SIGNALS: "{} was verified, with signals",
    Concern.FLAKY: "The check is flaky",
}


def parts(
    services: Services, page: QWidget, root: AgentView, items: Sequence[Attention]
) -> Iterator[QWidget | QLayout]:
    save = Button("Save as Markdown…", lambda: services.backend.start(_save(services, page, root)), small=True)
    is_over = services.runs.by_id[root.id].finished
    sentence = headline(len(items)) if items or is_over else "Nothing needs your attention so far."
    yield row(ElidingLabel(sentence, "strong"), None, save)
    yield _counts(root)
    alike = _alike(items)
    grouped = {item.agent.id for group in alike for item in group}
    single = [item for item in items if item.agent.id not in grouped]
    yield from (_card(services, item) for item in single[:_MOST_CARDS])
    if len(single) > _MOST_CARDS:
        yield Label(f"{len(single) - _MOST_CARDS:,} more are in the saved report.", tone=Tone.MUTED)
    for group in alike:
        names = ", ".join(formatting.one_line(item.agent.name, 40) for item in group[:_NAMED])
        more = f" and {len(group) - _NAMED:,} more" * (len(group) > _NAMED)
        found = [f"{group[0].details[0]}\n{names}{more}"]
        links: list[Choice] = [("Results", services.go_to.results.emit)]
        yield FindingCard(marks.UNVERIFIED, f"{len(group):,} steps are unverified", found, (), links)
    if root.verification.state == VerificationState.VERIFIED or marks.of_agent(root) == marks.AUDITING:
        words = "The audit is under way." if root.verification.is_under_way else "The audit found nothing missing."
        yield row(Label(words, tone=Tone.MUTED), *map(link, _audit_links(services, root)), None)


def spending(root: AgentView) -> str:
    return formatting.dotted(formatting.usage(root.usage), verification.share(report.verifier_usage(root), root.usage))


def _counts(root: AgentView) -> QLayout:
    counts = report.counts(root.children)
    named = {
        marks.VERIFIED: counts.verified,
        marks.UNVERIFIED: counts.unverified,
        marks.of_status(Status.FAILED): counts.failed,
    }
    if counts.other:
        named[marks.of_status(Status.PENDING)._replace(word="not done")] = counts.other
    line = row(spacing=14, margins=(0, 0, 0, 4))
    for mark, number in named.items():
        icon = marked(mark if number else mark._replace(tone=Tone.MUTED))
        line.addLayout(row(icon, Label(f"{number:,} {mark.word}", tone=icon.tone), spacing=5))
    line.addStretch()
    return line


def _alike(items: Sequence[Attention]) -> list[list[Attention]]:
    """Group the steps that are unverified for one reason and have no signals, as all are when verifying is off."""
    groups: dict[tuple[str, ...], list[Attention]] = {}
    for item in items:
        if item.concern == Concern.UNVERIFIED and item.agent.parent_id and not item.agent.verification.signals:
            groups.setdefault(item.details, []).append(item)
    return [group for group in groups.values() if len(group) > 1]


def _card(services: Services, item: Attention) -> FindingCard:
    agent = item.agent
    fate = "undone" if agent.verification.is_undone else "skipped"
    words = f"{{}} was {fate}" if agent.verification.is_skipped else _HEADINGS[item.concern]
    heading = words.format(formatting.one_line(agent.name, 60))
    links: list[Choice] = [("Evidence", lambda: services.go_to.evidence.emit(agent.id))]
    if item.concern == Concern.FLAKY:
        return FindingCard(_FLAGGED, _HEADINGS[item.concern], item.details, [], links if agent.parent_id else [])
    if agent.parent_id is None:
        adding: list[Choice] = [(ADD_STEPS, lambda: services.backend.start(_add_steps(services, agent)))]
        choices = adding if item.concern == Concern.AUDIT else []
        mark = marks.of_agent(agent) if item.concern == Concern.FAILED else _FLAGGED
        return FindingCard(mark, heading, item.details, choices, _audit_links(services, agent))
    mark = _FLAGGED if item.concern == Concern.SIGNALS else marks.of_agent(agent)
    return FindingCard(mark, heading, item.details, agent_actions.deciding(services, agent), links)


def _audit_links(services: Services, root: AgentView) -> list[Choice]:
    return [("Open the audit", functools.partial(services.go_to.agent.emit, each.id)) for each in root.verifiers[-1:]]


async def _add_steps(services: Services, root: AgentView) -> None:
    plan = plan_views.run_by(root.id)
    if plan is None:
        services.backend.failed.emit("This run's plan is gone, so there is nothing to add the findings to.")
    elif await services.confirm_edits():
        added = await services.backend.write(findings.add_as_steps, plan.id, root.verification.findings)
        news = f"Added {formatting.counted(added, 'step')} to the plan." if added else "The plan has them already."
        services.go_to.notice.emit(news)
        services.go_to.launch.emit(plan.id)


async def _save(services: Services, page: QWidget, root: AgentView) -> None:
    backend = services.backend
    proposed: Path = services.runs.by_id[root.id].workspace / "report.md"
    if path := await dialogs.pick_save_path(page.window(), "Save the report", proposed, "Markdown (*.md)"):
        await backend.run_git(report.save, backend.session, root.id, path)
        services.go_to.notice.emit(f"Saved the report as {formatting.short_path(path)}.")
