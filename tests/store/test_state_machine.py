"""The store's transitions in any order. RETINUE_TEST_EXAMPLES=5000 searches further, from a new seed."""

import json
import os
from collections import Counter, defaultdict

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from desktop_app.domain.agents import Child, NewLaunch, Usage, new_id
from desktop_app.domain.asks import AskKind, AskState, AskSubject
from desktop_app.domain.messages import Call, Entry, EntryKind
from desktop_app.domain.outcomes import (
    AskPerson,
    AskToLaunch,
    AwaitChildren,
    AwaitRef,
    AwaitVerifier,
    Complete,
    Fail,
    FanOut,
    Park,
    PauseRun,
    Requeue,
    SendBack,
    Submit,
)
from desktop_app.domain.statuses import UNSETTLED, LaunchKind, LaunchState, MergeState, Pause, Status
from desktop_app.domain.verification import Submission, VerificationState
from desktop_app.store.agents import asks, claims, journal, launches, outcomes, transitions, verifications
from desktop_app.store.db import database
from desktop_app.store.db.errors import StaleLeaseError
from desktop_app.store.db.tables import TABLES, Agent, Branch, Cluster, Receipt, db
from desktop_app.store.engines import engines
from desktop_app.store.engines.engines import Registration
from desktop_app.store.git import checks, merge_requests
from desktop_app.store.runs import runs
from desktop_app.store.steps import decisions, holds, notes

EXAMPLES = int(os.environ.get("RETINUE_TEST_EXAMPLES", 0))
MOST_AGENTS = 14
BRANCH = "branch"
READY = "status = 'pending' AND unmet = 0 AND NOT held"
WORK = Submission(0, "Done.", None, None, (), ())
VERIFY = Park(AwaitVerifier(WORK, Child("verifier", "Judge.", "verifier"), ()))
RUNS_TABLES = [table for table in TABLES if table not in (Cluster, Receipt)]
picks = st.integers(0, 59)


@st.composite
def families(draw):
    names = "abcd"[: draw(st.integers(1, 4))]
    return [
        Child(name, "Work.", after=tuple(earlier for earlier in names[:position] if draw(st.booleans())))
        for position, name in enumerate(names)
    ]


def sql(query, *values):
    return [tuple(row) for row in db.obj.execute_plain(query, values).fetchall()]


def agents(condition="true"):
    return list(Agent.raw(f"SELECT * FROM agent WHERE {condition} ORDER BY created_at, number"))


def chosen(items, pick):
    """A list of one, or of none where a rule has nothing to act on."""
    return [items[pick % len(items)]] if items else []


def everything():
    return [Counter(sql(f'SELECT * FROM "{table._meta.table_name}"')) for table in RUNS_TABLES]


def is_landing(agent_id):
    return bool(sql("SELECT 1 FROM merge_request WHERE agent_id = ? AND state = 'landing'", agent_id))


def call_of(agent):
    """Its first open call, after a new reply if it has none."""
    if agent.open_calls:
        return agent.open_calls[0]
    calls = (Call(new_id(), "tool", "{}"), Call(new_id(), "tool", "{}"))
    journal.append_paid(agent.lease, Entry.reply(calls=calls), Usage(1, 1))
    return calls[0].id


@database.transaction
def deliver(agent, launch):
    if launches.collect(agent.lease, launch.id) is None:
        outcomes.finish(agent.lease, Park(AwaitChildren(launch.id)))
    elif launch.call_id:
        journal.append(agent.lease, Entry.result("Report.", call_id=launch.call_id))


def open_launch(agent):
    steps = launches.of_plan(agent.id)
    if steps and not steps.delivered:
        return steps
    return launches.of_call(agent.id, agent.open_calls[0]) if agent.open_calls else None


def fan_out(launch_id):
    return Park(FanOut(launch_id, {"worker": ()}, {"worker": None}))


def step(agent):
    """A runner's next write on the way to completing, in the order of the engine's loop."""
    if runs.get(agent.run_id).pause:
        outcomes.finish(agent.lease, Park(PauseRun()))
    elif (launch := open_launch(agent)) is not None:
        if launch.state == LaunchState.PUBLISHING:
            outcomes.finish(agent.lease, fan_out(launch.id))
        else:
            deliver(agent, launch)
    elif agent.open_calls:
        journal.append(agent.lease, Entry.result("Done.", call_id=agent.open_calls[0]))
    elif journal.has_messages(agent.id):
        journal.take_messages(agent.lease)
    else:
        outcomes.finish(agent.lease, Complete(f"Turn {agent.turn}."))


def stale_writes(lease, launch_id):
    stops = [
        Complete("Late."),
        Fail("Late."),
        Park(Requeue()),
        Park(PauseRun(Pause.BUDGET, "Late.")),
        Park(AskPerson(AskSubject.CALL, "late", AskKind.QUESTION, "Late?")),
        Park(AskToLaunch(NewLaunch(LaunchKind.CALL, (), "late"))),
        Park(AwaitChildren(launch_id)),
        Park(Submit(BRANCH, "refs/heads/late", "Late.")),
        Park(SendBack("check", "Late.")),
        Park(AwaitRef()),
        VERIFY,
        fan_out(launch_id),
    ]
    return [
        *(
            lambda stop=stop: outcomes.finish(lease, stop)
            for stop in stops
            if launch_id or "Children" not in repr(stop)
        ),
        lambda: journal.append(lease, Entry.of(EntryKind.NOTICE, "Late.")),
        lambda: journal.append_paid(lease, Entry.reply("Late."), Usage(1, 1)),
        lambda: journal.begin_side_effect(lease, "late"),
        lambda: journal.warn(lease, "Late."),
        lambda: journal.notify(lease, "Late."),
        lambda: verifications.record(lease, WORK, VerificationState.VERIFIED),
        lambda: checks.record(lease, None, True, "Late."),
        lambda: transitions.recover(lease, "late"),
        lambda: launches.create(lease, NewLaunch(LaunchKind.CALL, (), "late")),
        lambda: launches.note_publications(lease, launch_id, {}),
        lambda: launches.collect(lease, launch_id),
        lambda: merge_requests.record_landing(lease, [merge_requests.Landing(0, "late", "late", "late")]),
    ]


class Store(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        for table in RUNS_TABLES:
            table.delete().execute()
        Branch.create(id=BRANCH, repository={}, name="work", start="", base="", checked="")
        self.claims, self.sent, self.endings = [], [], {}
        self.holders = {}  # the one lease of each agent that may still be good
        self.limit, self.life = 1, ""

    @initialize(limit=st.integers(1, 3), children=families(), plan=st.booleans(), fail_fast=st.booleans())
    def begin(self, limit, children, plan, fail_fast):
        """With a launch under way, so that the steps go to what can follow."""
        self.limit = limit
        engines.set_cluster_limit(limit)
        self.take_over()
        self.start_run(children if plan else None, ask=False)
        if plan:
            self.work(0)
        else:
            self.launch(0, children, fail_fast, ask=False, at_once=True)
        self.claim()

    def running(self):
        """Agents at work, after a claim if there are none."""
        if not agents("status = 'running'"):
            self.claim()
        return agents("status = 'running'")

    def free_to_call(self, pick):
        return [agent for agent in chosen(self.running(), pick) if not open_launch(agent) and not agent.intent]

    @rule(steps=st.none() | families(), ask=st.booleans())
    def start_run(self, steps, ask):
        if len(sql("SELECT id FROM run")) < 2:
            fixed = {"workspace": "", "settings": {}, "search_path": "", "project_instructions": ""}
            root = runs.create(
                name="root", role="worker", tools=(), prompt="Go.", asks_to_launch=ask, grants_all=False, **fixed
            )
            runs.adopt(root.id, self.life)
            if steps:
                launches.create_for_plan(root, None, steps, ask=ask)

    @rule()
    def claim(self):
        ready = {agent.id for agent in agents(READY)}
        paused = {run_id for (run_id,) in sql("SELECT id FROM run WHERE pause IS NOT NULL")}
        for agent in claims.claim(self.life):
            assert agent.id in ready and agent.run_id not in paused
            if earlier := self.holders.get(agent.id):  # the agent is running again, so only the epoch tells them apart
                with pytest.raises(StaleLeaseError):
                    chosen(stale_writes(earlier.lease, ""), len(self.claims))[0]()
            self.claims.append(agent)
            self.holders[agent.id] = agent
        left = [agent for agent in agents(READY) if agent.run_id not in paused]
        assert not left or (all(agent.depth for agent in left) and self.slots_in_use() == self.limit)

    @rule(pick=picks)
    def work(self, pick):
        for agent in chosen(self.running(), pick):
            step(agent)

    @rule(pick=picks)
    def work_until_it_stops(self, pick):
        for agent in chosen(self.running(), pick):
            while agent.status == Status.RUNNING:
                step(agent)
                agent = Agent.get_by_id(agent.id)

    @rule(pick=picks, children=families(), fail_fast=st.booleans(), ask=st.booleans(), at_once=st.booleans())
    def launch(self, pick, children, fail_fast, ask, at_once):
        for agent in self.free_to_call(pick):
            if len(agents()) < MOST_AGENTS and not asks.about(agent.id, AskSubject.CALL, call_id := call_of(agent)):
                new = NewLaunch(LaunchKind.CALL, tuple(children), call_id, fail_fast=fail_fast)
                if ask and not agent.depth:
                    outcomes.finish(agent.lease, Park(AskToLaunch(new)))
                elif (launch := launches.create(agent.lease, new)) and at_once:
                    outcomes.finish(agent.lease, fan_out(launch.id))

    @rule(pick=picks, ref=st.sampled_from("ab"))
    def submit(self, pick, ref):
        for agent in self.free_to_call(pick):
            if agent.depth and not agent.open_calls and not agent.judges:
                outcomes.finish(agent.lease, Park(Submit(BRANCH, ref, f"Turn {agent.turn}.")))

    @rule(pick=picks, verdict=st.sampled_from(["pass", "pass", "verify", "verify", "send back", "fail", "moved"]))
    def merge(self, pick, verdict):
        self.claims += (taken := merge_requests.take(self.life))
        self.holders |= {agent.id: agent for agent in taken}
        for agent in chosen(agents("id IN (SELECT agent_id FROM merge_request WHERE taken)"), pick):
            request = merge_requests.open_of(agent.id)
            if request.state == MergeState.LANDING:
                outcomes.finish(agent.lease, Park(Requeue()) if verdict == "moved" else Complete(request.result))
            elif verdict in ("send back", "fail"):
                outcomes.finish(agent.lease, Fail("No.") if verdict == "fail" else Park(SendBack("check", "Mend it.")))
            elif request.state == MergeState.IN_REVIEW:
                stop = {"verify": VERIFY, "moved": Complete(request.result)}.get(verdict, Park(AwaitRef()))
                outcomes.finish(agent.lease, stop)
            else:
                batch = [request, *merge_requests.behind(request, 0 if verdict == "verify" else 2)]
                landings = [merge_requests.Landing(each.id, "source", "old", "new") for each in batch]
                if not merge_requests.record_landing(agent.lease, landings):
                    outcomes.finish(agent.lease, Park(Requeue()))

    @rule(pick=picks)
    def submit_for_a_verdict(self, pick):
        self.submit(pick, "a")
        self.merge(pick, "verify")

    @rule(pick=picks, accepted=st.booleans())
    def give_verdict(self, pick, accepted):
        for verifier in chosen([agent for agent in self.running() if agent.judges], pick):
            verifications.give_verdict(verifier.id, accepted, [])

    @rule(pick=picks)
    def begin_side_effect(self, pick):
        for agent in self.free_to_call(pick):
            journal.begin_side_effect(agent.lease, call_of(agent))

    @rule(pick=picks, kind=st.sampled_from([AskKind.COMMAND, AskKind.QUESTION]))
    def block(self, pick, kind):
        for agent in self.free_to_call(pick):
            if not asks.about(agent.id, AskSubject.CALL, call_id := call_of(agent)):
                outcomes.finish(agent.lease, Park(AskPerson(AskSubject.CALL, call_id, kind, "May I?")))

    @rule(pick=picks, yes=st.booleans())
    def answer(self, pick, yes):
        for ask in chosen(asks.open_asks(), pick):
            if ask.kind != AskKind.LAUNCH:
                asks.close(ask, AskState.ALLOWED if yes else AskState.DENIED)
            elif yes:
                launches.approve(ask.launch_id, launches.get(ask.launch_id).children)
            else:
                launches.decline(ask.launch_id, "No.")

    @rule(pick=picks)
    def time_out(self, pick):
        for agent in chosen(self.running(), pick):
            mail = sql("SELECT text FROM message WHERE agent_id = ?", agent.id)
            came_in_this_turn = any((agent.id, agent.turn, text) in self.sent for (text,) in mail) or sql(
                "SELECT 1 FROM message WHERE agent_id = ? AND turn = ? AND about IS NOT NULL", agent.id, agent.turn
            )
            goes_on = came_in_this_turn or sql("SELECT 1 FROM launch WHERE parent_id = ? AND outdated", agent.id)
            transitions.fail(agent.lease, "It timed out.")
            assert Agent.get_by_id(agent.id).status == (Status.PENDING if goes_on else Status.FAILED)

    @rule(pick=picks)
    def cancel(self, pick):
        for agent in chosen(agents(), pick):
            transitions.cancel([agent.id], "Cancelled.")
            below = {agent.id}
            for other in agents():
                if other.id in below or other.parent_id in below:
                    below.add(other.id)
                    assert other.status not in UNSETTLED or is_landing(other.id)

    @rule(pick=picks)
    def cancel_launch(self, pick):
        for (launch_id,) in chosen(sql("SELECT id FROM launch ORDER BY created_at"), pick):
            launches.cancel(launch_id, "Cancelled.")
            assert all(is_landing(child.id) for child in transitions.unsettled_children(launch_id))

    @rule(pick=picks)
    def message(self, pick):
        for agent in chosen(agents(), pick):
            if notes.are_taken_by(agent):
                self.note(agent)
                return
            self.sent.append((agent.id, agent.turn, f"Message {len(self.sent)}."))
            runs.send(agent.id, self.sent[-1][2])
            assert Agent.get_by_id(agent.id).status in UNSETTLED

    def note(self, root):
        runs.send(root.id, "A note.")
        for step in agents(f"parent_id = '{root.id}' AND judges IS NULL AND status IN ('running', 'merging')"):
            assert step.notes == runs.get(root.id).notes and transitions.has_mail(step.id)

    @rule(pick=picks)
    def hold_or_release(self, pick):
        for agent in chosen(agents("depth > 0 AND judges IS NULL"), pick):
            holds.release(agent) or holds.hold(agent)

    @rule(pick=picks)
    def skip(self, pick):
        for agent in chosen(agents("depth > 0 AND judges IS NULL AND status != 'completed'"), pick):
            assert decisions.skip(agent) or is_landing(agent.id)

    @rule(pick=picks)
    def retry(self, pick):
        for agent in chosen(agents("depth > 0 AND settled_at IS NOT NULL"), pick):
            decisions.retry(agent, None)

    @rule(pick=picks)
    def mark_done(self, pick):
        for agent in chosen(agents("depth > 0 AND settled_at IS NOT NULL AND status != 'completed'"), pick):
            decisions.mark_done(agent, "Marked.")

    @rule(pick=picks, by_person=st.booleans())
    def pause(self, pick, by_person):
        for agent in chosen(self.running(), pick):
            if by_person:
                runs.pause(agent.run_id, Pause.PERSON, "Paused.")
            else:
                runs.park_paused(agent.lease, Pause.BUDGET, "Spent.")

    @rule()
    def resume(self):
        for (run_id,) in sql("SELECT id FROM run WHERE pause IS NOT NULL"):
            runs.resume(run_id)

    @rule(times=st.sampled_from([1, transitions.MAX_DEATHS]))
    def take_over(self, times=1):
        for _ in range(times):
            earlier, self.life = self.life, new_id()
            engines.register(Registration(self.life, False, self.limit, 1, ""))
            for (run_id,) in sql("SELECT id FROM run"):
                runs.adopt(run_id, self.life)
            assert not agents("status = 'running'") and not claims.claim(earlier)
            self.claim()

    @rule(pick=picks)
    def write_with_a_stale_lease(self, pick):
        taken = "id IN (SELECT agent_id FROM merge_request WHERE taken)"
        held = [self.holders[agent.id] for agent in agents(f"status = 'running' OR {taken}")]
        for agent in chosen([claim for claim in self.claims if not any(claim is good for good in held)], pick):
            before = everything()
            launch_id = (sql("SELECT id FROM launch WHERE parent_id = ? ORDER BY created_at", agent.id) or [[""]])[-1][
                0
            ]
            writes = stale_writes(agent.lease, launch_id)
            if journal.has_messages(agent.id):
                writes.append(lambda agent=agent: journal.take_messages(agent.lease))
            for write in writes:
                with pytest.raises(StaleLeaseError):
                    write()
            journal.show_progress({agent.lease: journal.Progress("Late")})
            assert everything() == before

    def slots_in_use(self):
        return sql("SELECT count(*) FROM agent WHERE status = 'running' AND depth > 0")[0][0]

    @invariant()
    def the_limit_holds(self):
        assert self.slots_in_use() <= self.limit

    @invariant()
    def each_turn_settles_once_with_one_event(self):
        finished = defaultdict(list)
        events = "SELECT agent_id, detail FROM event WHERE kind = 'subagent_finished'"
        for agent_id, detail in sql(f"{events} ORDER BY id"):
            finished[agent_id].append(json.loads(detail)["turn"])
        for agent_id, turn, status, *ending in sql("SELECT id, turn, status, result, error, settled_at FROM agent"):
            assert finished[agent_id] == list(range(1, turn + (status not in UNSETTLED)))
            if status not in UNSETTLED:
                assert self.endings.setdefault((agent_id, turn), (status, ending)) == (status, ending)
        recorded = sql("SELECT agent_id, number, status, result, error, settled_at FROM turn")
        assert len(recorded) == sum(map(len, finished.values()))
        assert all(
            self.endings.get((agent_id, turn), (status, ending)) == (status, ending)
            for agent_id, turn, status, *ending in recorded
        )

    @invariant()
    def a_merging_agent_has_one_open_request_and_a_ref_has_one_runner(self):
        queue = sql(f"SELECT agent_id FROM merge_request WHERE {transitions.OPEN_MERGE} ORDER BY 1")
        assert queue == sql("SELECT id FROM agent WHERE status = 'merging' ORDER BY 1")
        on_the_ref = "taken AND state IN ('queued', 'landing') OR state = 'landing' AND leader_id IS NULL"
        assert not sql(f"SELECT ref FROM merge_request WHERE {on_the_ref} GROUP BY ref HAVING count(*) > 1")

    @invariant()
    def work_that_awaits_a_verdict_has_a_verifier_at_work(self):
        at_work = "SELECT {} FROM agent WHERE judges IS NOT NULL AND settled_at IS NULL"
        assert not sql(
            f"SELECT 1 FROM merge_request WHERE state = 'verifying' AND agent_id NOT IN ({at_work.format('judges')})"
        )
        assert not sql(
            f"SELECT 1 FROM verification WHERE state = 'pending' AND verifier_id NOT IN ({at_work.format('id')})"
        )

    @invariant()
    def a_settled_agent_has_one_result_for_each_call(self):
        parts = [
            (owner, part)
            for owner, text in sql("SELECT agent_id, parts FROM history_entry")
            for part in json.loads(text)
        ]
        calls = [(agent_id, part["id"]) for agent_id, part in parts if part["type"] == "call"]
        results = sql("SELECT agent_id, call_id FROM history_entry WHERE kind = 'result'")
        still_open = [(agent.id, call_id) for agent in agents("settled_at IS NULL") for call_id in agent.open_calls]
        assert Counter(calls) == Counter(results + still_open)

    @invariant()
    def unmet_agrees_with_the_dependencies(self):
        rows = "SELECT count(*) FROM dependency WHERE agent_id = agent.id AND NOT met"
        assert not sql(f"SELECT name FROM agent WHERE unmet != ({rows})")
        unmet = """SELECT later.status, earlier.status FROM dependency JOIN agent later ON later.id = agent_id
                   JOIN agent earlier ON earlier.id = prerequisite_id WHERE NOT met"""
        for later, earlier in sql(unmet):
            assert earlier != Status.COMPLETED
            assert later not in UNSETTLED or (later == Status.PENDING and earlier in UNSETTLED)
        assert not sql("SELECT name FROM agent WHERE status = 'skipped' AND unmet = 0")

    @invariant()
    def no_message_is_lost_or_doubled(self):
        taken = sql("SELECT agent_id, parts FROM history_entry WHERE kind = 'message'")
        kept = [(agent_id, json.loads(parts)[0]["text"]) for agent_id, parts in taken] + sql(
            """SELECT agent_id, text FROM message WHERE kind = 'message'
               UNION ALL SELECT agent_id, answer FROM ask WHERE substr(answer, 1, 7) = 'Message'"""
        )
        kept = [(agent_id, text) for agent_id, text in kept if not text.startswith(notes.HEADING)]
        assert Counter(kept) == Counter((agent_id, text) for agent_id, _, text in self.sent)
        unread = "SELECT 1 FROM message JOIN agent ON agent.id = agent_id WHERE kind = 'message'"
        assert not sql(f"{unread} AND status = 'completed' AND result NOT IN ('Marked.', ?)", verifications.SKIPPED)

    @invariant()
    def whoever_waits_has_something_to_wait_for(self):
        def ids(query):
            return {agent_id for (agent_id,) in sql(query)}

        parents = "SELECT agent.parent_id FROM agent JOIN launch ON launch.id = launch_id WHERE state = 'running'"
        assert ids("SELECT id FROM agent WHERE status = 'waiting'") <= ids(f"{parents} AND settled_at IS NULL")
        assert ids("SELECT id FROM agent WHERE status = 'blocked'") == ids(
            "SELECT agent_id FROM ask WHERE state = 'open'"
        )
        assert ids("SELECT run_id FROM agent WHERE status = 'paused'") <= ids(
            "SELECT id FROM run WHERE pause IS NOT NULL"
        )

    def teardown(self):
        """From wherever the steps ended, doing the work and answering the inbox settles everything."""
        self.resume()
        for agent in agents("held"):
            holds.release(agent)
        while self.running() or asks.open_asks() or agents("status = 'merging'"):
            self.merge(0, "pass")
            self.answer(0, yes=True)
            self.work_until_it_stops(0)
        assert [(agent.name, agent.status) for agent in agents("settled_at IS NULL")] == []
        assert not sql("SELECT state FROM launch WHERE state IN ('approval', 'publishing', 'running')")
        self.each_turn_settles_once_with_one_event()
        self.a_settled_agent_has_one_result_for_each_call()
        self.no_message_is_lost_or_doubled()


@pytest.mark.timeout(0 if EXAMPLES else 180)
def test_the_store_keeps_its_invariants_in_any_order_of_transitions(either_database):
    database.open_database(either_database)
    if either_database is None:
        sql("PRAGMA synchronous = off")  # no process dies here
    options = settings(
        max_examples=EXAMPLES or (12 if either_database else 40),
        stateful_step_count=40,
        derandomize=not EXAMPLES,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(Store, settings=options)
