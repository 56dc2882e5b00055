"""Seeing which text the steps cover, and changing that."""

from desktop_app.client.plans import plans
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.diffs.view import DiffView
from desktop_app.ui.launch.card import LaunchCard
from tests.support.model import calls, say
from tests.ui import driving as ui

FILES = {"1-walls.md": "- [x] Saw\n- [ ] Nail\n  Twice.\n", "2-roof.md": "Put a roof on, and tar it.\n"}


def marks(pane):
    return [(each.step_id, each.line, each.last_line, each.tone) for each in pane.coverage.text.passages]


def test_text_in_no_step_is_marked_and_steps_are_made_dropped_and_split(model, window, workspace):
    (folder := workspace / "shed").mkdir()
    for name, text in FILES.items():
        (folder / name).write_text(text)
    ui.drop(window, folder)
    launch = ui.find(window, LaunchCard)
    ui.press(launch, "See the text")
    pane = window.central.pane
    first = [("1.1", 4, 4, Tone.SUCCESS), ("1.2", 5, 6, Tone.ACCENT), (None, 9, 9, Tone.WARNING)]
    ui.until(lambda: marks(pane) == first)

    ui.sees(pane, "In no step · line 9")
    ui.press(pane, "Make a step")
    ui.until(lambda: marks(pane)[-1] == ("2.1", 9, 9, Tone.ACCENT))
    ui.until(lambda: not ui.offers(launch, "See the text"))
    pane.coverage.text.go_to(6)
    ui.press(pane, "Drop step")
    ui.sees(pane, "Dropped 1.2, in version 3. The file is unchanged.")
    ui.until(lambda: [each[0] for each in marks(pane)] == ["1.1", "2.1"])
    ui.press(pane, "Undo")
    ui.until(lambda: len(marks(pane)) == 3)

    replacement = {"line": 9, "last_line": 9, "text": "- [ ] Roof\n- [ ] Tar"}
    model.script["splitter"] = [calls(("propose_split", {"replacements": [replacement]})), say("Two <b>jobs</b>.")]
    ui.press(pane, "Split with a model…")
    ui.press(ui.dialog(window), "Split")
    ui.press(pane, "Review…")
    dialog = ui.dialog(window, "Use this as the plan's text?")
    ui.sees(dialog, "Two <b>jobs</b>.")
    assert "- [ ] Tar" in ui.find(dialog, DiffView).toPlainText() and "Tar" not in plans.text(pane.plan_id)
    ui.press(dialog, "Approve")
    ui.until(lambda: [each[0] for each in marks(pane)] == ["1.1", "1.2", "2.1", "2.2"])
    assert {name: (folder / name).read_text() for name in FILES} == FILES
