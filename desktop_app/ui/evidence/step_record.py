"""Lays out a step's record: the verdict first, and then what the engine saw."""

import functools
from collections.abc import Iterator, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QWidget

from desktop_app.client.queries.records import Check, Command, Record, SendBack, Verdict
from desktop_app.client.views import AgentView, ChangedFile, Status, VerificationState
from desktop_app.ui.actions import agent_actions
from desktop_app.ui.core import marks
from desktop_app.ui.core.services import Services
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.evidence.parts import FindingCard, link, listed, marked, section
from desktop_app.ui.text import formatting, verification
from desktop_app.ui.transcript.fold import Fold
from desktop_app.ui.widgets import Choice, ElidingLabel, Label, OutputView, PlainText, column, row

_MOST_FILES = 30
_MOST_COMMANDS = 40
_HEADINGS = {
    marks.REJECTED: "Rejected by its verifier",
    marks.VERIFYING: "A verifier is judging this work",
    marks.SENT_BACK: "Sent back: the agent is mending this",
}
_VERDICTS = {
    VerificationState.PENDING: marks.VERIFYING._replace(word="no verdict yet"),
    VerificationState.VERIFIED: marks.COMPLETED._replace(word="accepted"),
    VerificationState.REJECTED: marks.REJECTED,
    VerificationState.UNVERIFIED: marks.UNVERIFIED,
}
_GATES = {
    "verifier": "By the verifier",
    "rebase": "For a conflict",
    "check": "By the check",
    "markers": "For conflict markers",
    "commit": "For its commit",
}
_SOURCES = {"setup": "Setup", "check": "Check", "reported": "Reported"}


def parts(services: Services, agent: AgentView, record: Record, *, with_files: bool) -> Iterator[QWidget | QLayout]:
    is_undone = agent.verification.is_undone
    yield _standing(services, agent)
    earlier = [verdict for verdict in record.verdicts[:-1] if verdict.turn == agent.turn and verdict.findings]
    if earlier and marks.of_agent(agent) != marks.REJECTED:
        yield section("Found earlier, and sent back", listed(earlier[-1].findings))
    if record.signals:
        yield section("Signals", listed(signal.text for signal in record.signals))
    if claim := record.verdicts[-1].claim if record.verdicts else agent.result:
        yield section("What the agent claims", Fold("Its report", claim, lambda: PlainText(claim)))
    if record.verdicts and with_files and not is_undone:  # files are recorded when work is handed in
        yield section("Files", *_files(services, agent, record.files))
    if record.left_out:
        yield section("Generated, and left out", _left_out(record.left_out))
    yield section("Commands", column(*_commands(record.commands), spacing=0))
    if not is_undone:
        yield section("Check", _check(agent, record))
    if record.send_backs:
        yield section("Sent back", column(*map(_send_back, record.send_backs), spacing=0))
    if len(record.verdicts) > 1:
        yield section("Verdicts", *(_verdict(services, *each) for each in enumerate(record.verdicts, 1)))


def spending(record: Record) -> str:
    times = record.times
    named = {"model": times.model, "commands": times.commands, "set-up": times.setup, "waiting": times.waiting}
    whole = record.usage + record.verifier_usage
    spent = formatting.dotted(formatting.usage(whole), verification.share(record.verifier_usage, whole))
    took = formatting.dotted(*(f"{name} {formatting.elapsed(seconds)}" for name, seconds in named.items() if seconds))
    return f"{spent}\n{took}".strip()


def _standing(services: Services, agent: AgentView) -> FindingCard:
    mark = marks.of_agent(agent)
    judged = agent.verification
    found = [*judged.findings, judged.note or ""]
    if mark == marks.UNVERIFIED and not judged.note:
        found.append("No verifier judged it.")
    elif mark != marks.REJECTED and agent.status != Status.COMPLETED:
        found.append(agent.error or "")
    links: list[Choice] = [
        ("Open the verifier", functools.partial(services.go_to.agent.emit, each.id)) for each in agent.verifiers[-1:]
    ]
    heading = _HEADINGS.get(mark, mark.word.capitalize())
    return FindingCard(mark, heading, found, agent_actions.deciding(services, agent), links)


def _files(services: Services, agent: AgentView, files: Sequence[ChangedFile]) -> Iterator[QWidget | QLayout]:
    if not files:
        yield Label("None was recorded as changed.", tone=Tone.MUTED)
        return
    for file in files[:_MOST_FILES]:
        path = ElidingLabel(formatting.revealed(file.path), "mono", elide=Qt.TextElideMode.ElideMiddle)
        added = Label(f"+{file.added:,}", "small", Tone.SUCCESS)
        yield row(path, added, Label(f"\N{MINUS SIGN}{file.removed:,}", "small", Tone.DANGER), None)
    name = f"Show all {len(files):,} in the diff" if len(files) > _MOST_FILES else "Show the diff"
    yield row(link((name, lambda: services.go_to.changes.emit(agent.id))), None)


def _left_out(paths: Sequence[str]) -> QWidget:
    names = [formatting.revealed(path) for path in paths]
    return Fold(f"{len(names):,} not committed", ", ".join(names[:_MOST_FILES]), lambda: PlainText("\n".join(names)))


def _commands(commands: Sequence[Command]) -> Iterator[QWidget]:
    if all(command.source in ("setup", "check") for command in commands):
        yield Label("The agent ran none.", tone=Tone.MUTED)
    if len(commands) > _MOST_COMMANDS:
        yield Label(f"The last {_MOST_COMMANDS} of {len(commands):,}:", "small", Tone.MUTED)
    for command in commands[-_MOST_COMMANDS:]:
        text = formatting.revealed(command.text)
        output = functools.partial(_output, f"$ {text}\n{command.output}")
        fold = Fold(_SOURCES.get(command.source, "Run"), text, output, mono=True)
        ending = f"exit {command.exit_code}" if command.exit_code is not None else command.ended_for or "failed"
        passed = command.exit_code == 0
        remarks = [
            (formatting.elapsed(command.seconds), Tone.MUTED),
            (formatting.one_line(ending, 30), Tone.MUTED if passed else Tone.DANGER),
        ]
        fold.toggle.show_state(None if passed else Status.FAILED, remarks)
        yield fold


def _check(agent: AgentView, record: Record) -> QLayout:
    unchecked = "no check has run on its latest work" if record.checks else "no check ran on this work"
    sentence = verification.check_result(agent, record.check_passed) or unchecked
    tone = {True: Tone.TEXT, False: Tone.DANGER, None: Tone.MUTED}[record.check_passed]
    if record.check_passed and verification.check_doubts(agent):
        tone = Tone.WARNING
    box = column(Label(f"{formatting.capitalized(sentence)}.", tone=tone, wrap=True), spacing=2)
    if len(record.checks) > 1 or any(check.shared_with for check in record.checks):
        box.addLayout(column(*map(_check_run, record.checks[-_MOST_COMMANDS:]), spacing=0))
    elif record.check_output:
        box.addWidget(Fold("Its output", "", functools.partial(_output, record.check_output)))
    return box


def _check_run(check: Check) -> Fold:
    company = f"shared with {', '.join(check.shared_with)}" if check.shared_with else "on its own"
    text = f"{formatting.capitalized(company)}.\n\n{check.output}" if check.shared_with else check.output
    fold = Fold("Passed" if check.passed else "Failed", company, functools.partial(_output, text))
    fold.toggle.show_state(None if check.passed else Status.FAILED, [("flaky", Tone.WARNING)] * check.flaky)
    return fold


def _send_back(sent: SendBack) -> Fold:
    return Fold(_GATES.get(sent.gate, "By the merge queue"), sent.notice, lambda: PlainText(sent.notice))


def _verdict(services: Services, number: int, verdict: Verdict) -> QLayout:
    mark = _VERDICTS[verdict.state]
    said = ElidingLabel(verdict.note or " ".join(verdict.findings), "small", Tone.MUTED)
    line = row(marked(mark), Label(mark.word.capitalize()), said, None)
    if verdict.verifier_id:
        opening = functools.partial(services.go_to.agent.emit, verdict.verifier_id)
        line.addWidget(link((f"Verifier {number}", opening)))
    return line


def _output(text: str) -> OutputView:
    view = OutputView("Output")
    view.show_output(text)
    return view
