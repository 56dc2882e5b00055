"""The real engine in the test's own process, which spares each test the start of an interpreter."""

import asyncio
import time

from desktop_app.client.plans import plans
from desktop_app.client.queries import reading
from desktop_app.client.runs import starting
from desktop_app.client.session import Session
from desktop_app.config.settings import load_settings
from desktop_app.engine.service import Engine
from desktop_app.store.runs import runs
from tests.support.processes import Look
from tests.support.seed import seed_store


class Rig:
    """The engine advances only inside `until` and `finish`, so between them a test sees and changes a still state."""

    def __init__(self, workspace):
        self.workspace = workspace
        self.loop = asyncio.new_event_loop()
        self.session = self.engine = None

    def open(self, *, window=False, **settings):
        self.session = Session(seed_store(load_settings(settings)), window=window)
        return self

    def start(self, prompt="@root go", *, plans=(), yes=True, parallel=False, **settings):
        if self.session is None:
            self.open(**settings)
        plan_ids = [self.bring(plan, f"plan{n}.md") for n, plan in enumerate(plans)]
        self.run_id = starting.start_run(
            self.session, self.workspace, plan_ids=plan_ids, prompt=prompt, yes=yes, parallel=parallel
        )
        return self.run_id

    def bring(self, text, name="plan.md"):
        (path := self.workspace / name).write_text(text)
        return plans.import_files([path], self.workspace)[0]

    def until(self, condition, seconds=60):
        async def wait():
            if self.engine is None:
                self.engine = Engine.take_lock(self.session.settings)
                self._serving = asyncio.create_task(self.engine.serve())
            deadline, adopt_at = time.monotonic() + seconds, 0
            while not (look := Look(condition)).value:
                assert time.monotonic() < deadline, f"still waiting after {seconds} s"
                assert not self._serving.done(), self._serving.exception()
                await asyncio.sleep(look.pause(0.01))
                if time.monotonic() >= adopt_at:
                    self.session.adopt_followed()
                    adopt_at = time.monotonic() + 0.1 if self.engine.started.is_set() else 0
            return look.value

        return self.loop.run_until_complete(wait())

    def finish(self, run_id=None):
        """Until the run has ended or come to rest in a pause. Returns its tree."""
        self.until(lambda: self._is_at_rest(run_id or self.run_id))
        return self.tree(run_id)

    def _is_at_rest(self, run_id):
        if run_id in self.session.followed and not (runs.is_finished(run_id) or runs.get(run_id).pause):
            return False  # known for a small part of what a view costs
        return (run := self.view(run_id)).finished or (run.pause and not run.busy)

    def run(self, *arguments, **options):
        return self.finish(self.start(*arguments, **options))

    def view(self, run_id=None):
        return reading.run(self.session, run_id or self.run_id)

    def tree(self, run_id=None):
        return reading.tree(self.session, run_id or self.run_id)

    def agent(self, name):
        """By the first word of its name."""
        return next((agent for agent in self.tree().everyone() if agent.name.split()[0] == name), None)

    def status(self, name):
        return (agent := self.agent(name)) and agent.status

    def stop_engine(self):
        if self.engine is not None:
            self.engine.stop()
            self.engine.stop()
            self.engine = None
            self.loop.run_until_complete(self._serving)

    def close(self):
        self.stop_engine()
        self.loop.run_until_complete(self.loop.shutdown_asyncgens())
        self.loop.close()
        if self.session is not None:
            self.session.close()


def statuses(tree):
    return {child.name.split()[0]: child.status for child in tree.children}
