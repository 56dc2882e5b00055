import click

from desktop_app.client.setup.demo import sample_project
from desktop_app.client.setup.display import check_display
from desktop_app.config.settings import load_settings


@click.command("demo")
def command() -> int:
    """Open the window on a throwaway project, with scripted replies. Needs no key."""
    check_display()
    from desktop_app.ui.app import run_window

    with sample_project() as (workspace, plan):
        return run_window(load_settings(), [plan], workspace=workspace, demo=True)
