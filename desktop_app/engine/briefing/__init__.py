"""What an agent is told: its task, the project's commands, and the project's rules for the files that it touches."""

from desktop_app.engine.briefing.folder_rules import give_folder_rules, give_rules_for, paths_in
from desktop_app.engine.briefing.opening import task
from desktop_app.engine.briefing.project_commands import project_commands

__all__ = ["give_folder_rules", "give_rules_for", "paths_in", "project_commands", "task"]
