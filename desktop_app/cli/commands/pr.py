from typing import Any

import click

from desktop_app.cli import shipping
from desktop_app.cli.options import database_option
from desktop_app.cli.output import confirm, print_err, print_out
from desktop_app.client.queries import reading
from desktop_app.client.session import Session
from desktop_app.client.shipping import committing, pull_requests
from desktop_app.config.settings import load_settings


@click.command("pr")
@click.argument("agent_id", metavar="ID")
@shipping.commit_options
@click.option("--title", default="", help="By default the run's name.")
@click.option("--base", default="", metavar="BRANCH", help="The branch to merge into.")
@click.option("--remote", default="", metavar="NAME", help="By default the one that `git push` would use.")
@click.option("--draft", is_flag=True, help="Open it as a draft.")
@click.option("--yes", "-y", is_flag=True, help="Do not ask before pushing.")
@database_option
def command(
    agent_id: str,
    name: str | None,
    title: str,
    base: str,
    remote: str,
    draft: bool,
    yes: bool,
    database: str | None,
    **choices: Any,
) -> None:
    """Commit a run's changes, push that branch, and open or update a pull request."""
    session = Session(load_settings({"database": database}))
    agent_id = reading.resolve(agent_id)
    branch = committing.proposed_name(agent_id) if name is None else name
    options = shipping.chosen(**choices)
    request = pull_requests.Request(title, base, remote, draft)
    if not yes:
        with shipping.refusals():
            preview = committing.preview(agent_id, branch, options)
        confirm(_consequences(preview, pull_requests.destination(agent_id, preview.base, remote), base), "Push")
        options = options.of(preview)
    opened = shipping.minding_hooks(
        lambda options: pull_requests.open_or_update(session, agent_id, branch, options, request, print_err), options
    )
    shipping.print_left_out(opened.committed)
    print_out(opened.url)


def _consequences(preview: committing.Preview, to: pull_requests.Destination, base: str) -> str:
    into = base or to.base or "the default branch"
    lines = [f"This pushes {preview.branch} to {to.url}, for a pull request into {into} with the run's report."]
    if preview.subjects:
        lines.append(f"Its new commits:{shipping.some_of(preview.subjects)}")
    if to.unpushed:
        lines.append(f"These commits of yours have not been pushed, and go along:{shipping.some_of(to.unpushed)}")
    return "\n".join(lines)
