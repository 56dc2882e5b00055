import click

from desktop_app.cli import shipping
from desktop_app.cli.following import follow
from desktop_app.cli.options import setting_options, yes_option
from desktop_app.cli.output import confirm, json_option, print_err
from desktop_app.client.queries import reading
from desktop_app.client.runs import steering
from desktop_app.client.session import Session
from desktop_app.client.shipping import feedback
from desktop_app.config.settings import load_settings


@click.command("feedback")
@click.argument("agent_id", metavar="ID")
@click.option("--everyone", is_flag=True, help="Also send the comments of people and bots outside the project.")
@yes_option
@json_option
@setting_options
def command(agent_id: str, everyone: bool, yes: bool, as_json: bool, **flags: str | None) -> int:
    """Send a pull request's failed checks and review comments to its run, then follow the run."""
    session = Session(load_settings(flags))
    run_id = reading.run_id_of(reading.resolve(agent_id))
    with shipping.refusals():
        news = feedback.read(run_id)
    chosen = [item for item in news.items if everyone or not item.from_outside]
    if others := [item.heading for item in news.items if item not in chosen]:
        print_err(f"These are from outside the project, and go only with --everyone:{shipping.some_of(others)}")
    if not chosen:
        print_err(f"{news.url} has nothing new to send.")
        return follow(session, run_id, yes=yes, as_json=True) if as_json else 0
    shown = "\n\n".join(f"{item.heading}:\n{item.text}" for item in chosen)
    if yes:
        print_err(shown)
    else:
        confirm(shown, "Send")
    feedback.send(session, run_id, news, chosen)
    steering.resume(session, run_id, yes=yes)
    status = follow(session, run_id, yes=yes, as_json=as_json)
    if status == 0:
        print_err(f"To update the pull request: retinue pr {run_id}")
    return status
