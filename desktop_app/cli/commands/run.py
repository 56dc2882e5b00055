from pathlib import Path

import click

from desktop_app.cli import order_hint
from desktop_app.cli.composing import complete, image_option, read_images
from desktop_app.cli.following import follow
from desktop_app.cli.options import setting_options, yes_option
from desktop_app.cli.output import json_option, print_err
from desktop_app.client.input import composing
from desktop_app.client.input.places import Place
from desktop_app.client.plans import ordering, plans, steps
from desktop_app.client.queries import forecasts
from desktop_app.client.runs import starting
from desktop_app.client.session import Session
from desktop_app.client.setup import briefing, preparation
from desktop_app.config.settings import load_settings


@click.command("run")
@click.argument("files", metavar="[PLAN]...", nargs=-1, type=click.Path(path_type=Path, readable=False))
@click.option(
    "--prompt",
    default="",
    shell_complete=complete,
    help="What to ask the orchestrator, with any @paths or a /command. Without it, a plan's steps run as they are.",
)
@image_option
@click.option("--workspace", default=".", type=click.Path(path_type=Path), help="The project's folder.  [default: .]")
@click.option("--parallel", is_flag=True, help="Keep only the order that the plan states outright.")
@click.option("--network", is_flag=True, help="Let sandboxed commands reach any public host.")
@click.option(
    "--include",
    metavar="PATH",
    multiple=True,
    type=click.Path(path_type=Path, readable=False),
    help="An untracked file or folder of the workspace to put on the run's branch.",
)
@click.option("--hold", "held", metavar="STEP", multiple=True, help="A step to stop before, until it is released.")
@yes_option
@json_option
@setting_options
def command(
    files: tuple[Path, ...],
    prompt: str,
    image_files: tuple[Path, ...],
    workspace: Path,
    parallel: bool,
    network: bool,
    include: tuple[Path, ...],
    held: tuple[str, ...],
    yes: bool,
    as_json: bool,
    **flags: str | None,
) -> int:
    """Start a run and follow it. Ctrl-C cancels."""
    if parallel and flags["order"] == "proposed":
        raise click.UsageError("Give --parallel or --order proposed: each replaces the order that the plan implies.")
    session = Session(load_settings(flags))
    plans.drive_address(session)
    starting.check_workspace(workspace)
    included = preparation.untracked_paths(workspace, include)
    task = composing.compose(session, Place(workspace.resolve()), prompt, read_images(image_files))
    for warning in task.warnings:
        print_err(f"Warning: {warning}")
    texts = plans.read(files, workspace)
    if not prompt.strip():
        starting.refuse_running_files(session, texts, workspace)
    plan_ids = plans.store(texts, workspace)
    run_id = starting.start_run(
        session,
        workspace,
        plan_ids=plan_ids,
        prompt=task.text,
        images=task.images,
        model=task.model,
        parallel=parallel,
        yes=yes,
        network=network,
        included=included,
        held=held,
    )
    if not prompt.strip() and (lead := starting.leading_plan(plan_ids, parallel=parallel)):
        for warning in steps.outline(lead, parallel=parallel).warnings:
            print_err(f"Warning: {warning}")
        if not parallel and session.settings.order == "written":
            order_hint.print_if_serial(ordering.readings(lead), steps.remaining(lead))
    place = preparation.describe(session, workspace)
    print_err(f"Run {run_id}.{'' if place.in_repository else f' Agents work in place, in {workspace.resolve()}.'}")
    given = briefing.describe(session, workspace, run_id)
    if given.items:
        print_err(f"Agents are given: {given.summary}.")
    for item in given.items:
        if item.is_warning:
            print_err(f"Warning: {item.path}: {item.remark}.")
    if place.unrecorded:
        print_err(f"Warning: the run's changes cannot be read or discarded in this folder. {place.unrecorded}")
    if place.no_sandbox and not yes:
        print_err(f"Commands need approval. {place.no_sandbox}")
    if (expected := forecasts.of_agent(session, run_id)) and (words := forecasts.in_words(expected)):
        print_err(words)
    return follow(session, run_id, yes=yes, as_json=as_json)
