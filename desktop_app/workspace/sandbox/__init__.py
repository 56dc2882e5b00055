"""The sandbox for commands: bubblewrap on Linux, Seatbelt on macOS."""

from desktop_app.workspace.sandbox.confinement import Confinement
from desktop_app.workspace.sandbox.platforms import probe

__all__ = ["Confinement", "probe"]
