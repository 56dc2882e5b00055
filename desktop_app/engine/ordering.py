"""Gets a plan's proposed order before its steps start, and ends the agent that was asked for it."""

from dataclasses import replace

from desktop_app.common.threads import uninterrupted_thread
from desktop_app.domain.agents import Child
from desktop_app.domain.messages import ResultStatus
from desktop_app.domain.outcomes import CONTINUE, AwaitChildren, Complete, Fail, Outcome, Park
from desktop_app.domain.statuses import LaunchState, Status
from desktop_app.engine.job import Job
from desktop_app.plans.ordering import arranging
from desktop_app.store.agents import entries, leases
from desktop_app.store.db.database import then_closing, transaction
from desktop_app.store.db.tables import Launch
from desktop_app.store.runs import orders, proposals
from desktop_app.store.steps import edits
from desktop_app.tools.order import NAME

SEND_BACKS = 3
_MOST_REPLIES = 10  # after which it is told to answer, so that ordering stays cheap
_LAST_REPLIES = SEND_BACKS + 2
_REMINDER = f"Call the tool {NAME} now, with every step."


async def await_proposal(job: Job, launch: Launch) -> Outcome | None:
    """Ask for the proposal that a launch awaits, wait for it, and put the steps in its order."""
    order = orders.of_launch(launch) if launch.state == LaunchState.PUBLISHING and launch.requested else None
    if order is None or not order.awaits_proposal or launch.plan_id is None:
        return None
    step_ids = orders.step_ids(launch.children)
    orderers = proposals.orderers(job.run.id, order.version)
    if at_work := [agent for agent in orderers if not Status(agent.status).settled]:
        return Park(AwaitChildren(at_work[0].launch_id or ""))
    faults = [agent.error for agent in orderers if agent.status != Status.COMPLETED]
    parts = await uninterrupted_thread(then_closing, proposals.open_parts, launch.plan_id, order.version, step_ids)
    if parts and not orderers:
        if model := job.settings.order_model(launch.children[0].model):
            _ask(job, launch, order.version, parts, None if model == job.settings.model else model)
            return CONTINUE
        faults = [proposals.NO_MODEL]
    ordering = replace(order.ordering, proposed=proposals.of_version(launch.plan_id, order.version))
    plan = proposals.readings(launch.plan_id, order.version)
    arrangement = await uninterrupted_thread(arranging.arrange, plan, step_ids, ordering)
    if faults:
        where = " for some steps" if any(step.part for step in ordering.proposed) else ""
        job.warn(f"No order was proposed{where}, so the written order holds. {faults[0]}")
    gain = orders.gain(launch.children, arrangement) if ordering.proposed else None
    chosen = orders.Order(order.version, ordering, gain=gain)
    _take(job, launch, chosen, orders.in_order(launch.children, arrangement))
    return CONTINUE


@transaction
def _take(job: Job, launch: Launch, order: orders.Order, children: list[Child]) -> None:
    """Put the steps in their order, and then apply the edits that waited for it."""
    orders.take_proposal(job.lease, launch, order, children)
    edits.follow(launch.plan_id or "")


@transaction
def _ask(job: Job, launch: Launch, version: int, parts: list[list[str]], model: str | None) -> None:
    leases.hold(job.lease)
    proposals.ask(launch, version, parts, model)


def conclude(job: Job) -> Outcome | None:
    """End an orderer whose proposal was taken, or went back too often, or that gave none when it was asked again."""
    history = entries.history(job.agent.id)  # whole, since a summary may stand for some of it
    calls = {call.id for entry in history for call in entry.calls if call.name == NAME}
    results = [entry for entry in history if entry.call_id in calls]
    if any(result.status == ResultStatus.OK for result in results):
        return Complete("It proposed an order.")
    if len(results) > SEND_BACKS:
        fault = results[-1].text.removeprefix("The proposal was not taken. ").partition(f" Call {NAME} again")[0]
        return Fail(f"The model's proposal went back {SEND_BACKS} times, and was still wrong. {fault}")
    conversation = job.conversation
    has_answered = conversation.answer is not None
    reminded_at = conversation.reminded_at.get(NAME)
    if reminded_at is None and (has_answered or conversation.replies >= _MOST_REPLIES):
        job.remind(NAME, _REMINDER)
        return CONTINUE
    if reminded_at is not None and (has_answered or conversation.replies >= reminded_at + _LAST_REPLIES):
        return Fail("The model gave no proposal.")
    return None
