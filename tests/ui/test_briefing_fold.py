from tests.support.repositories import write_files
from tests.ui import driving as ui


def test_the_launch_card_lists_what_agents_are_given(model, window, workspace):
    files = {
        "CLAUDE.md": "Be brief. @~/mine.md\n",
        ".cursor/rules/a.mdc": "---\nglobs: *.ts\n---\nUse types.\n",
        "data-model.md": "A wall has a colour.\n",
    }
    write_files(workspace, files)
    ui.drop_plan(window, workspace)
    page = window.central.conversation
    ui.sees(page, "tokens · CLAUDE.md and 2 more 1 cut or left out")
    assert "Once it works on" not in ui.shown(page)
    ui.press(page, "Agents are given")
    for words in ("Once it works on *.ts", "data-model.md", "~/mine.md leads outside the workspace"):
        ui.sees(page, words)
    write_files(workspace, {"CLAUDE.md": "Written after the drop.\n"})
    ui.press(page, "Approve")
    ui.until(lambda: model.requests)
    assert "Written after the drop." in model.requests[0].system
