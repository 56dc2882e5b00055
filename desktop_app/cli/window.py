from pathlib import Path

import click

from desktop_app.cli.options import setting_options
from desktop_app.settings import SettingsError, load_settings
from desktop_app.ui.display import check_display


@click.command("retinue")
@click.argument("files", metavar="[PLAN]...", nargs=-1, type=click.Path(path_type=Path, readable=False))
@click.option(
    "--workspace", type=click.Path(path_type=Path, exists=True, file_okay=False), help="The project's folder."
)
@setting_options
def command(files: tuple[Path, ...], workspace: Path | None, **flags: str | None) -> int:
    """Open the window, with these plans."""
    check_display()
    from desktop_app.ui.app import run_window, show_error

    try:
        settings = load_settings(flags)
    except SettingsError as error:
        show_error(str(error))  # a launcher shows no standard error
        raise
    return run_window(settings, list(files), workspace=workspace)
