import sys
from pathlib import Path

import click

from desktop_app.cli.following import EXIT_STATUS, follow_all
from desktop_app.cli.options import setting_options
from desktop_app.cli.output import escape_controls, print_err
from desktop_app.client.plans import plans, splitting
from desktop_app.client.plans.splitting import SplitState
from desktop_app.client.runs import starting
from desktop_app.client.session import Session
from desktop_app.config.settings import load_settings
from desktop_app.domain.statuses import Status


@click.command("split")
@click.argument("file", metavar="PLAN", type=click.Path(path_type=Path, readable=False))
@click.argument("wish", metavar="[TEXT]", default="")
@click.option("--workspace", default=".", type=click.Path(path_type=Path), help="The project's folder.  [default: .]")
@setting_options
def command(file: Path, wish: str, workspace: Path, **flags: str | None) -> int:
    """Have a model rewrite a plan as steps, and print the new text. The file stays as it is.

    TEXT says how to split it. Without that, an earlier answer for the same plan is printed again.
    """
    session = Session(load_settings(flags))
    texts = plans.read([file], starting.check_workspace(workspace))[:1]
    starting.refuse_running_files(session, texts, workspace)
    (plan_id,) = plans.store(texts, workspace)
    split = splitting.view(session, plan_id)
    status = EXIT_STATUS[Status.COMPLETED]
    if wish or split is None or split.state != SplitState.PROPOSED:
        status = follow_all(session, [splitting.ask(session, plan_id, wish)], yes=False)
        split = splitting.view(session, plan_id)
    if split is not None and split.state == SplitState.FAILED:
        print_err(f"The model proposed no split. {split.remark}".rstrip())
        return EXIT_STATUS[Status.FAILED]
    if split is None or split.text is None or split.state != SplitState.PROPOSED:
        return status or EXIT_STATUS[Status.FAILED]
    click.echo(escape_controls(split.text) if sys.stdout.isatty() else split.text.encode(errors="replace"), nl=False)
    print_err(f"{split.remark}\nTo take it, save it as a file and run that, or approve it in the window.".lstrip())
    return EXIT_STATUS[Status.COMPLETED]
