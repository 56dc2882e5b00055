import click

from desktop_app.cli.options import setting_options
from desktop_app.cli.output import print_out
from desktop_app.client.setup.doctor import Verdict, findings

_WORDS = {Verdict.GOOD: "ok", Verdict.LIMITED: "warning", Verdict.BROKEN: "FAILED", Verdict.UNTRIED: "skipped"}


@click.command("doctor")
@setting_options
def command(**flags: str | None) -> int:
    """Check what a run needs, and say how to fix it. Sends the model one short request."""
    status = 0
    for finding in findings(flags):
        print_out(f"{finding.subject:<9} {_WORDS[finding.verdict]:<8} {' '.join(finding.detail.splitlines())}")
        status |= finding.verdict is Verdict.BROKEN
    return status
