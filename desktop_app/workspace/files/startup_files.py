"""The files in a home folder that a person's shell, desktop and tools run or obey."""

import os
from pathlib import Path

from desktop_app.workspace.files.symlinks import names_in

# These take effect by merely appearing.
_USUAL = """
    .profile .bashrc .bash_profile .bash_login .bash_logout .bash_aliases .bash_completion .bashrc.d .zshenv .zprofile
    .zshrc .zlogin .zlogout .cshrc .tcshrc .login .kshrc .xprofile .xinitrc .xsession .xsessionrc .pam_environment
    .inputrc .gitconfig .vimrc .vim .emacs .emacs.d .tmux.conf .npmrc .ssh .config .local bin Library/LaunchAgents
"""


def start_up_paths(workspace: Path) -> list[Path]:
    """List them, present or not, if the workspace holds the home folder. Every dot entry there counts as one."""
    home = Path(os.path.realpath(Path.home()))
    if not home.is_relative_to(workspace):
        return []
    present = (name for name in names_in(home) if name.startswith("."))
    return [home / name for name in dict.fromkeys([*present, *_USUAL.split()])]
