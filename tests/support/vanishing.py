"""A folder that another program removes at the worst moment."""

import os
import shutil
from pathlib import Path


def remove_when_listed(monkeypatch, folder):
    """It goes after its parent has named it, and before its own entries are read."""
    scandir = os.scandir

    def too_late(path):
        if not isinstance(path, int) and Path(path) == folder:
            monkeypatch.setattr(os, "scandir", scandir)
            shutil.rmtree(folder)
        return scandir(path)

    monkeypatch.setattr(os, "scandir", too_late)
