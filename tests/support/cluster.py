"""Real worker processes on one database, each with a data folder of its own."""

import signal

from desktop_app.client.queries import reading, status
from desktop_app.client.session import Session
from desktop_app.config.settings import load_settings
from tests.support.command import Command
from tests.support.processes import until


class Worker(Command):
    def __init__(self, home, *arguments, **variables):
        super().__init__("worker", *arguments, cwd=home.parent, RETINUE_HOME=home, **variables)
        self.home = home

    @property
    def name(self):
        """Waits until it has joined."""
        until(lambda: "has joined" in self.err or self.process.poll() is not None)
        assert "has joined" in self.err, self.err
        return self.err.partition(" has joined")[0].split()[-1]

    @property
    def log(self):
        return (self.home / "engine.log").read_text()

    def signal(self, name):
        self.process.send_signal(getattr(signal, name))


class Cluster:
    """The test's own data folder is the machine that starts the runs."""

    def __init__(self, folder, workspace):
        self._folder, self.workspace, self.commands = folder, workspace, []
        self.session = Session(load_settings())

    def worker(self, *arguments, home=None, **variables):
        home = home or self._folder / f"worker{len(self.commands)}"
        self.commands.append(Worker(home, *arguments, **variables))
        return self.commands[-1]

    def workers(self, count, *arguments):
        """By name, once all have joined."""
        started = [self.worker(*arguments, RETINUE_API_KEY=f"made-up-key-{number}") for number in range(count)]
        return {worker.name: worker for worker in started}

    def command(self, *arguments, **variables):
        self.commands.append(Command(*arguments, cwd=self.workspace, **variables))
        return self.commands[-1]

    def run(self, *arguments, prompt="@root go"):
        return self.command("run", *arguments, *(["--prompt", prompt] if prompt else []), "--yes", "--json")

    def view(self):
        return until(lambda: reading.conversations(self.session))[0]

    def agents(self):
        """Of the newest run, by the first words of their names."""
        return {agent.name.split()[0]: agent for agent in reading.tree(self.session, self.view().id).everyone()}

    def until(self, name, state):
        return until(lambda: (agent := self.agents().get(name)) and agent.status == state and agent)

    def machines(self):
        return {machine.name: machine for machine in status.machines()}

    def close(self):
        for command in self.commands:
            if command.process.poll() is None:
                command.kill()
