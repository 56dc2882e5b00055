"""Answers a followed run's approvals and questions: by `--yes`, on the terminal, or with a refusal."""

import os
import sys

from desktop_app.cli.output import one_line, print_err
from desktop_app.cli.progress import describe
from desktop_app.client.queries import reading
from desktop_app.client.runs import access, starting, steering
from desktop_app.client.session import Session
from desktop_app.client.views import AskKind, AskView, Rights

_NO_TERMINAL = "Nobody is there to approve anything in this run."
_NOT_BY_YES = "Only a person can allow that, and nobody is there. Do without it, or give up and say why."
_RIGHTS: dict[Rights | None, str] = {Rights.NETWORK: ", with network access", Rights.UNSANDBOXED: ", with no sandbox"}


class Asker:
    """Puts a run's questions to the terminal. It never blocks, so an answer from the window is noticed too."""

    def __init__(self, session: Session, run_id: str, yes: bool) -> None:
        self._session = session
        self._run_id = run_id
        self._yes = yes
        self._terminal = sys.stdin is not None and sys.stdin.isatty()
        self._shown: AskView | None = None

    @property
    def is_asking(self) -> bool:
        return self._shown is not None

    def poll(self) -> None:
        inbox = reading.inbox(self._run_id)
        if self._shown is not None and self._shown not in inbox:
            print_err("\nThat needs no answer any more.")
            self._shown = None
        for ask in inbox:
            if ask.kind == AskKind.LAUNCH and ask.launch_id:
                starting.approve_launch(self._session, ask.launch_id)
            elif ask.kind == AskKind.QUESTION and (self._yes or not self._terminal):
                steering.deny(self._session, ask.id, _NO_TERMINAL)
            elif self._yes and not access.needs_a_person(ask.id):
                steering.allow(self._session, ask.id)
            elif not self._terminal:
                self._deny(ask)
            elif self._shown is None:
                self._show(ask)

    def take_answer(self) -> None:
        if self._shown is None:
            return
        typed = _typed_line()
        if typed is None:
            return
        ask = self._shown
        self._shown = None
        words = typed.strip()
        if not typed:  # the end of input
            self._terminal = False
            self.poll()
        elif ask.kind == AskKind.QUESTION:
            numbered = {str(number): option for number, option in enumerate(ask.options, 1)}
            steering.answer(self._session, ask.id, numbered.get(words, words))
        elif ask.options and words.lower() in ("a", "always"):
            access.allow_asked(self._session, ask.id, always=True)
        elif words.lower() in ("y", "yes", "a", "always"):
            steering.allow(self._session, ask.id, for_run=words.lower().startswith("a"))
        else:
            access.deny_asked(self._session, ask.id, "" if words.lower() in ("n", "no") else words)

    def _deny(self, ask: AskView) -> None:
        if access.needs_a_person(ask.id):
            hint = " To run with no sandbox, pass --sandbox false." if ask.rights == Rights.UNSANDBOXED else ""
            print_err(f"Denied, with no terminal to ask on: {one_line(ask.text)}\n--yes does not allow that.{hint}")
            steering.deny(self._session, ask.id, _NOT_BY_YES)
        else:
            print_err(f"Denied, with no terminal to ask on and no --yes: {one_line(ask.text)}")
            steering.deny(self._session, ask.id, _NO_TERMINAL)

    def _show(self, ask: AskView) -> None:
        while _typed_line():  # what was typed earlier approves nothing
            pass
        self._shown = ask
        if ask.kind == AskKind.QUESTION:
            options = "".join(f"\n  {number}. {option}" for number, option in enumerate(ask.options, 1))
            print_err(f"\n{one_line(ask.agent_name)} asks: {ask.text}{options}\nYour answer (empty to let it decide):")
            return
        if wanted := access.asked_for(ask.id):
            lines = "".join(f"\n  {describe(each)}" for each in wanted)
            print_err(f"\n{one_line(ask.agent_name)} wants to run:\n\n{ask.text}\n\nwith what it was refused:{lines}\n")
            print_err("y allows that for this run, and a for this workspace; n or a reason denies it:")
            return
        wish = f"run{_RIGHTS.get(ask.rights, '')}"
        detail = ask.text
        if ask.kind == AskKind.PERMISSION:
            wish, _, detail = ask.text.partition("\n")
        always = f", a allows `{one_line(ask.prefix, 60)}` for this run" if ask.prefix else ""
        print_err(f"\n{one_line(ask.agent_name)} wants to {wish}:\n\n{detail}\n")
        print_err(f"y allows it{always}; n or a reason denies it:")


def _typed_line() -> str | None:
    """Read a line without blocking. Return None if none is complete, and "" at the end of input."""
    if sys.platform == "win32":
        import msvcrt

        return sys.stdin.readline() if msvcrt.kbhit() else None
    import select

    if not select.select([sys.stdin], [], [], 0)[0]:
        return None
    try:
        return os.read(sys.stdin.fileno(), 65536).decode(errors="replace")
    except OSError:  # the terminal has gone
        return ""
