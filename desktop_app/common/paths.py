"""Where Retinue keeps its files."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the resources inside the package; a checkout keeps them beside it.
RESOURCES = _PACKAGE / "resources" if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent / "resources"


def _home() -> Path | None:
    home = os.environ.get("RETINUE_HOME")
    return Path(home).expanduser().absolute() if home else None


def data_folder() -> Path:
    return _home() or platformdirs.user_data_path("retinue", appauthor=False)


def config_file() -> Path:
    return (_home() or platformdirs.user_config_path("retinue", appauthor=False)) / "config.toml"


def database_file() -> Path:
    return data_folder() / "retinue.db"


def log_file() -> Path:
    return data_folder() / "engine.log"


def window_file() -> Path:
    return data_folder() / "window.json"


def deletions_folder() -> Path:
    """Give the folder that exists while deleted runs or plans have yet to be erased."""
    return data_folder() / "deletions"
