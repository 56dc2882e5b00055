from pathlib import Path

import click

from desktop_app.cli.composing import complete, image_option, read_images
from desktop_app.cli.following import follow
from desktop_app.cli.options import setting_options, yes_option
from desktop_app.cli.output import json_option, print_err
from desktop_app.client.input import composing
from desktop_app.client.queries import reading, steered
from desktop_app.client.runs import steering
from desktop_app.client.session import Session
from desktop_app.config.settings import load_settings


@click.command("send")
@click.argument("agent_id", metavar="ID")
@click.argument("text", shell_complete=complete)
@image_option
@yes_option
@json_option
@setting_options
def command(
    agent_id: str, text: str, image_files: tuple[Path, ...], yes: bool, as_json: bool, **flags: str | None
) -> int:
    """Message an agent, or every step of a plan's run, then follow the run."""
    session = Session(load_settings(flags))
    agent_id = reading.resolve(agent_id)
    run_id = reading.run_id_of(agent_id)
    for warning in composing.send(session, agent_id, text, images=read_images(image_files)):
        print_err(f"Warning: {warning}")
    steered_now = steered.view(agent_id)
    if steered_now.takes_notes and steered_now.notes:
        print_err(f"It is a note for the whole run. {steered_now.notes[-1].reach}")
    steering.resume(session, run_id, yes=yes)
    return follow(session, run_id, yes=yes, as_json=as_json)
