"""What must hold of a trial that has ended, beside the undisturbed run. Each check yields what it finds wrong."""

import itertools
import json
import re
from collections import Counter

from tests.durability import versioned
from tests.durability.scenarios import verifier_name

_EARLIER_FILES = re.compile(r"(?<=the files that they changed\n\n)(- .*\n)+")
_NEIGHBOURS = re.compile(r"# (Earlier steps, and|Steps that run beside yours).*\n\n(- .*\n)+\n.*\n\n")
_TOKENS_A_REPLY = 5  # what the scripted server reports


def lost_results(trial, undisturbed):
    for name, expected in undisturbed.agents.items():
        if (agent := trial.ending.agents.get(name)) != expected:
            yield f"{name} ended as {agent and (agent.status, agent.turn, agent.result, agent.error)}"
    for crash in trial.crashes:
        is_deleted = crash.left.run_id != trial.ending.run_id
        for name, earlier in {} if is_deleted else crash.left.agents.items():
            if trial.ending.agents[name].history[: len(earlier.history)] != earlier.history:
                yield f"{name} lost entries that were stored before a kill"
    for effect in trial.scenario.effects:
        if not effect.times(trial.workspace) and (effect.tool, json.dumps(effect.arguments)) not in interrupted(trial):
            yield f"{effect.arguments} never happened, and was not under way at a kill"


def repeated_effects(trial, undisturbed):
    for effect in trial.scenario.effects:
        if (times := effect.times(trial.workspace)) > 1:
            yield f"{effect.arguments} happened {times} times"


def leftover_processes(trial, undisturbed):
    yield from trial.leftovers


def changed_histories(trial, undisturbed):
    """A call is marked as interrupted if, and only if, a kill came between its intent and its result."""
    cut = interrupted(trial)
    for name, agent in trial.ending.agents.items():
        lines = iter(agent.history)
        for line, expected in itertools.zip_longest(lines, undisturbed.agents[name].history):
            if line and expected and expected.kind == "result" and _was_cut(trial, name, line, expected.calls[0]):
                if (line.calls, line.outcome) != (expected.calls, "unknown") or "interrupted" not in line.text:
                    yield f"{name} has {line} for a call that was interrupted"
                if trial.scenario.repeats_writes:
                    repeat = [(again.calls, again.outcome) for again in itertools.islice(lines, 2)]
                    if repeat != [(expected.calls, "ok")] * 2:
                        yield f"{name} has {repeat} in place of the repeated call and its result"
            elif trial.scenario.races and line and expected and line.kind == expected.kind == "prompt":
                if _NEIGHBOURS.sub("", line.text) != _NEIGHBOURS.sub("", expected.text):
                    yield f"{name} has {line} in place of {expected}"
            elif line != expected and not (cut and _differ_only_in_earlier_files(trial, line, expected)):
                yield f"{name} has {line} in place of {expected}"
                break


def _was_cut(trial, name, line, call):
    """A redo may make the same call again, so only the first result after the kill counts. A fork has a copy."""
    killed = [agent for crash in trial.crashes if (agent := crash.left.agents.get(name)) and agent.begun == call]
    if not killed:
        return call in interrupted(trial)
    history = trial.ending.agents[name].history
    results = ((later for later in history[len(agent.history) :] if later.kind == "result") for agent in killed)
    return any(next(later, None) is line for later in results)


def _differ_only_in_earlier_files(trial, line, expected):
    """A step's prompt lists what earlier steps changed, which lacks an interrupted write that nobody made again."""
    if trial.scenario.repeats_writes or not (line and expected and line.kind == expected.kind == "prompt"):
        return False
    return _EARLIER_FILES.sub("", line.text) == _EARLIER_FILES.sub("", expected.text)


def replies_paid_twice(trial, undisturbed):
    for crash in trial.crashes:
        asked = Counter()
        for request in trial.model.requests[crash.requests_before :]:
            name = verifier_name(request.prompt) if request.is_verification else request.agent
            asked[name] += 1
            if (agent := crash.left.agents.get(name)) is None:
                continue
            ending = trial.ending.agents[name]
            if ending.kept:  # its fork has its name
                continue
            if any(line.kind == "restart" for line in ending.history):  # after which its requests count from 0 again
                if asked[name] > ending.replies - agent.replies:
                    yield f"{name} made more requests than it has new replies"
            elif request.turn < agent.replies:
                yield f"{name} asked again for its stored reply {request.turn}"
    for name, agent in trial.ending.agents.items():
        if agent.tokens != (agent.replies - agent.copied - agent.kept) * _TOKENS_A_REPLY:
            yield f"{name} counts {agent.tokens} tokens for {agent.replies} replies"


def turns_not_settled_once(trial, undisturbed):
    for name, agent in trial.ending.agents.items():
        turns = [turn for turn, _ in agent.endings]
        if turns != list(range(1, agent.turn + 1)) or agent.endings != undisturbed.agents[name].endings:
            yield f"{name} is in turn {agent.turn}, with the endings {agent.endings}"


def refused_histories(trial, undisturbed):
    yield from trial.model.faults
    for name, agent in trial.ending.agents.items():
        if agent.unanswered:
            yield f"{name} has no result for {agent.unanswered}"


def changed_records(trial, undisturbed):
    for name, expected in undisturbed.records.items():
        if name == "files judged" and interrupted(trial) and not trial.scenario.repeats_writes:
            continue  # the interrupted call may have written nothing
        found = trial.ending.records.get(name)
        if name == "asks" and interrupted(trial) and trial.scenario.repeats_writes:
            found = list(dict.fromkeys(found))  # a command that is made again is asked for again
        if found != expected:
            yield f"the {name} are {found}, not {expected}"
    if trial.ending.integrity != "ok":
        yield f"the database is damaged: {trial.ending.integrity}"


def own_faults(trial, undisturbed):
    yield from trial.scenario.faults(trial)


CHECKS = (
    own_faults,
    lost_results,
    repeated_effects,
    leftover_processes,
    changed_histories,
    replies_paid_twice,
    turns_not_settled_once,
    refused_histories,
    changed_records,
)


def faults(trial, undisturbed):
    """As (check, fault) pairs."""
    checks = CHECKS + (versioned.CHECKS if trial.scenario.branches else ())
    return [(check.__name__, fault) for check in checks for fault in check(trial, undisturbed)]


def interrupted(trial):
    return {agent.begun for crash in trial.crashes for agent in crash.left.agents.values() if agent.begun}
