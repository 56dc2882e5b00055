from pathlib import Path

import click

from desktop_app.cli.options import setting_options
from desktop_app.client.setup.display import check_display
from desktop_app.client.single_instance import OpenRequest, SingleInstance
from desktop_app.config.settings import SettingsError, load_settings


@click.command("retinue")
@click.argument("files", metavar="[PLAN]...", nargs=-1, type=click.Path(path_type=Path, readable=False))
@click.option(
    "--workspace", type=click.Path(path_type=Path, exists=True, file_okay=False), help="The project's folder."
)
@setting_options
def command(files: tuple[Path, ...], workspace: Path | None, **flags: str | None) -> int:
    """Open the window with these plans, or hand them to the one that is open."""
    check_display()
    try:
        settings = load_settings(flags)
    except SettingsError as error:
        from desktop_app.ui.app import show_error

        show_error(str(error))  # a launcher shows no standard error
        raise
    with SingleInstance() as instance:
        if instance.hand_over(OpenRequest.of(files, workspace, settings)):
            return 0
        from desktop_app.ui.app import run_window

        return run_window(settings, list(files), workspace=workspace, instance=instance)
