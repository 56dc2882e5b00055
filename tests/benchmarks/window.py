"""How quick and light the window is, with 10,000 agents stored and 32 streaming at 50 chunks a second each.

    python -m tests.benchmarks.window [--minutes 10] [--only start,review,timer,switch,memory,idle]

It starts its own Xvfb. The window, the engine and the model's server each have a process. Targets are judged by the
clock, which needs a quiet machine; beside each figure is the window's CPU time, which other work hardly changes.
It exits with 1 if a target is missed.
"""

import argparse
import contextlib
import json
import os
import statistics
import subprocess
import sys
import time
import urllib.request

import psutil

from desktop_app.client.plans import plans
from desktop_app.client.queries import reading
from desktop_app.client.queries.status import overview
from desktop_app.client.runs import starting, steering
from desktop_app.client.session import Session
from desktop_app.config.settings import load_settings
from tests.benchmarks.bench import bench
from tests.benchmarks.window_parts import history, large_diff
from tests.benchmarks.window_parts.server import CHUNKS_A_SECOND
from tests.support.processes import is_alive, processes_of, until

MEASURES = ("start", "review", "timer", "switch", "memory", "idle")
STREAMS = 32
MESSAGES = 5000
STARTS = 5
SAMPLE_SECONDS = 5
SCROLL_SECONDS = 8
WHEEL_PIXELS = 57  # a notch in every frame
missed = []


@contextlib.contextmanager
def process(*command):
    """Gives it with its first line of output."""
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1) as child:
        try:
            yield child, child.stdout.readline().strip()
        finally:
            child.terminate()


def part(name, *arguments):
    return process(sys.executable, "-m", f"tests.benchmarks.window_parts.{name}", *arguments)


class Window:
    def __init__(self, child, painted):
        self._child, self.process = child, psutil.Process(child.pid)
        self.painted, self.filled = painted, self.ask("filled")  # each a time and the CPU time until then

    def ask(self, *question):
        print(json.dumps(question), file=self._child.stdin)
        return json.loads(self._child.stdout.readline())

    def show(self, agent_id):
        shown, *took = self.ask("show", agent_id)
        assert shown == agent_id, "the window did not show the agent"
        return took

    def lateness(self, seconds):
        """Of each tick, by the clock and by CPU time."""
        return zip(*self.ask("lateness", seconds), strict=True)


@contextlib.contextmanager
def open_window():
    """Its engine is ended with it, since one with agents at work would stay."""
    engines = []
    try:
        with part("probe") as (child, painted):
            window = Window(child, json.loads(painted))
            engines = window.engines = until(lambda: processes_of(os.environ["RETINUE_HOME"]))
            yield window
    finally:
        for engine in engines:
            with contextlib.suppress(psutil.NoSuchProcess):
                engine.kill()
        until(lambda: not any(is_alive(engine.pid) for engine in engines))


def report(measure, figures, target, met):
    if not met:
        missed.append(measure)
    print(f"{'ok    ' if met else 'MISSED'} {measure}: {figures} (target: {target})", flush=True)


def p99(values):
    return statistics.quantiles(values, n=100, method="inclusive")[-1]


def cpu_seconds(*processes):
    return sum(sum(each.cpu_times()[:2]) for each in processes)


def measure_start():
    starts = []
    for _ in range(STARTS + 1):
        began = time.time()
        with part("bare") as (_, line):
            bare, bare_cpu = json.loads(line)
        resumed = time.time()
        with open_window() as window:
            (own, own_cpu), (filled, _) = window.painted, window.filled
        starts.append((bare - began, bare_cpu, own - resumed, own_cpu, filled - resumed))
    bare, bare_cpu, own, own_cpu, filled = map(statistics.median, zip(*starts[1:], strict=True))  # the first is cold
    figures = (
        f"{own:.2f} s, {own / bare:.2f} times a bare window's {bare:.2f} s (CPU {own_cpu / bare_cpu:.2f} times); "
        f"the last conversation is open at {filled:.2f} s"
    )
    report("Start to first paint", figures, "2 times", own <= 2 * bare)


def measure_review(run_id):
    """Each opening is the first of its window, two seconds after the run was selected."""
    openings = []
    for start in range(STARTS + 1):
        with open_window() as window:
            window.show(run_id)
            time.sleep(2)
            files, lines, *took = window.ask("open_review")
            assert (files, lines) == (large_diff.FILES, large_diff.CHANGED_LINES)
            openings.append(took)
            if start == STARTS:
                measure_scrolling(window)
    times, cpu = zip(*openings[1:], strict=True)  # the first compiles the bytecode
    figures = (
        f"median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms (CPU {statistics.median(cpu):.0f} ms)"
    )
    report(f"Opening {files} files with {lines:,} changed lines", figures, "under 300 ms", max(times) < 300)


def measure_scrolling(window):
    """A frame is dropped when its paint ends a whole frame late."""
    ways = {"by the wheel": WHEEL_PIXELS, "by dragging the bar from end to end": None}
    for view, side_by_side in (("unified", False), ("side by side", True)):
        for way, pixels in ways.items():
            late, busy = zip(*window.ask("scroll_review", side_by_side, pixels, SCROLL_SECONDS), strict=True)
            dropped = sum(each >= 16 for each in late)
            figures = (
                f"{dropped} of {len(late)} frames dropped; lateness p99 {p99(late):.1f} ms, worst {max(late):.0f} ms "
                f"(CPU a frame: median {statistics.median(busy):.1f} ms, p99 {p99(busy):.1f}, worst {max(busy):.0f})"
            )
            report(f"Scrolling {view}, {way}", figures, "none dropped", not dropped)


def measure_timer(window, shown, seconds, server):
    def sent():
        with urllib.request.urlopen(f"{server}/sent") as answer:
            return json.load(answer)

    for name, agent_id in shown.items():
        window.show(agent_id)
        time.sleep(1)
        chunks, cpu = sent(), cpu_seconds(window.process)
        late, busy = window.lateness(seconds)
        rate, share = (sent() - chunks) / seconds / STREAMS, (cpu_seconds(window.process) - cpu) / seconds
        figures = (
            f"p99 {p99(late):.1f} ms, worst {max(late):.0f} ms, at {rate:.0f} chunks a second "
            f"(CPU between ticks {p99(busy):.1f} ms, {max(busy):.0f} ms; {share:.0%} of a core)"
        )
        met = p99(late) <= 16 and max(late) <= 100 and rate >= 0.95 * CHUNKS_A_SECOND
        report(f"Lateness with {name} shown", figures, "16 ms, 100 ms", met)


def measure_switching(window, routes):
    for name, agent_ids in routes.items():
        switches, stalls = [], []
        for agent_id in agent_ids:
            switches.append(window.show(agent_id))
            stalls += next(window.lateness(0.4))  # work that a switch puts off counts too
        times, cpu = zip(*switches, strict=True)
        figures = (
            f"median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms "
            f"(CPU {statistics.median(cpu):.0f} ms, {max(cpu):.0f} ms); longest stall after one {max(stalls):.0f} ms"
        )
        report(f"Switching {name}", figures, "under 50 ms, 100 ms", max(times) < 50 and max(stalls) <= 100)


def measure_memory(window, agent_ids, minutes):
    sizes = []
    for sample in range(max(4, round(minutes * 60 / SAMPLE_SECONDS))):
        window.show(agent_ids[sample // 3 % len(agent_ids)])
        time.sleep(SAMPLE_SECONDS)
        sizes.append(window.process.memory_info().rss / 1e6)
    quarter = len(sizes) // 4
    medians = [statistics.median(sizes[at * quarter : (at + 1) * quarter]) for at in range(4)]
    figures = (
        f"peak {max(sizes):.0f} MB; by quarters of {minutes:g} min, {', '.join(f'{each:.0f}' for each in medians)}"
    )
    level = medians[3] <= 1.05 * medians[1]
    report("Memory", figures, "under 250 MB, and the last quarter within 5% of the second", max(sizes) < 250 and level)


def measure_idle(window, seconds):
    time.sleep(5)
    processes = [window.process, *window.engines]
    before = [cpu_seconds(each) for each in processes]
    time.sleep(seconds)
    own, engine = ((cpu_seconds(each) - then) / seconds for each, then in zip(processes, before, strict=True))
    report("Idle CPU", f"{own + engine:.2%}: window {own:.2%}, engine {engine:.2%}", "under 1%", own + engine < 0.01)


def start_streams(session, workspace):
    steps = "".join(f"- [ ] T{number:03} [P] Stream part {number}\n" for number in range(1, STREAMS + 1))
    (workspace / "tasks.md").write_text(f"# Streams\n\n{steps}")
    until(lambda: overview(session).engine_alive)
    plan_ids = plans.import_files([workspace / "tasks.md"], workspace)
    run_id = starting.start_run(session, workspace, plan_ids=plan_ids, yes=True)
    until(lambda: overview(session).running == STREAMS)
    children = [child.id for child in reading.tree(session, run_id).children]
    until(lambda: all(reading.live(child).text for child in children))
    return run_id, children


def measure_open_window(window, session, workspace, earlier, talk, options, server):
    run_id, children = start_streams(session, workspace)
    window.show(run_id)
    until(lambda: window.ask("timeline_rows") > STREAMS)
    if "timer" in options.only:
        measure_timer(window, {"the root": run_id, "a streaming child": children[0]}, options.seconds, server)
        text = window.ask("streamed_text")
        until(lambda: window.ask("streamed_text") not in ("", text), seconds=5)  # a frozen window is never late
    if "switch" in options.only:
        between = [each for older in (earlier * 10)[-10:] for each in (older, run_id)]
        routes = {"between streaming agents": children[1:21], "between runs": between}
        measure_switching(window, routes | {f"to and from {MESSAGES:,} messages": [talk, run_id] * 3})
    if "memory" in options.only:
        measure_memory(window, [each for child in children for each in (run_id, child)], options.minutes)
    assert overview(session).running == STREAMS, "some of the agents stopped streaming"
    window.show(run_id)
    steering.cancel(run_id)
    if "idle" in options.only:
        measure_idle(window, options.seconds)


def read_options():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--only", type=lambda text: text.split(","), default=MEASURES, help=",".join(MEASURES))
    parser.add_argument("--minutes", type=float, default=10, help="of watching the memory")
    parser.add_argument("--seconds", type=float, default=30, help="of each timer measure, and of idling")
    parser.add_argument("--agents", type=int, default=10_000, help="stored beforehand")
    parser.add_argument("--runs", type=int, default=100, help="that the stored agents belong to")
    options = parser.parse_args()
    if unknown := set(options.only) - set(MEASURES):
        parser.error(f"no such measure: {', '.join(unknown)}")
    return options


def main():
    options = read_options()
    screen = process("Xvfb", "-displayfd", "1", "-screen", "0", "1920x1080x24", "-noreset", "-nolisten", "tcp")
    with bench() as (folder, model), screen as (_, display), part("server") as (_, port):
        (workspace := folder / "workspace").mkdir()
        server = f"http://127.0.0.1:{port}"
        os.environ.update(DISPLAY=f":{display}", QT_QPA_PLATFORM="xcb", XDG_CONFIG_HOME=str(folder / "config"))
        os.environ.update(RETINUE_BASE_URL=f"{server}/v1", RETINUE_LIMIT=str(STREAMS), RETINUE_MAX_TOKENS=str(10**12))
        # As installed, with its bytecode kept, and from a terminal: a launcher's start also waits for the user's shell.
        os.environ.update(PYTHONDONTWRITEBYTECODE="", PYTHONPYCACHEPREFIX=str(folder / "bytecode"), TERM="xterm")
        session = Session(load_settings())
        earlier = history.fill(session, workspace, options.agents, options.runs)
        talk = history.long_conversation(session, workspace, MESSAGES)
        if "start" in options.only:
            measure_start()
        if "review" in options.only:
            measure_review(large_diff.make_run(folder / "project", model))
        if set(options.only) - {"start", "review"}:
            with open_window() as window:
                measure_open_window(window, session, workspace, earlier, talk, options, server)
    sys.exit(bool(missed))


if __name__ == "__main__":
    main()
