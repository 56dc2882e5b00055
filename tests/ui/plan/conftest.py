import pytest

from desktop_app.client.plans import plans
from desktop_app.ui.plan import PlanPane


@pytest.fixture
def shown(qtbot):
    def show(widget, width=340, height=760):
        qtbot.addWidget(widget)
        widget.resize(width, height)
        widget.show()
        widget.activateWindow()
        return widget

    return show


@pytest.fixture
def pane(shown, backend):
    return shown(PlanPane(backend))


@pytest.fixture
def bring(workspace):
    """Writes a plan file and brings it in, or brings it in again."""

    def bring_file(text, name="tasks.md"):
        (workspace / name).write_text(text)
        return plans.import_files([workspace / name], workspace)[0]

    return bring_file


@pytest.fixture
def missing_drive(monkeypatch, tmp_path):
    """The Drive's folder, which does not exist yet. Ask for it before the backend."""
    monkeypatch.setenv("RETINUE_DRIVE", f"sqlite:///{tmp_path}/share/drive.db")
    return tmp_path / "share"
