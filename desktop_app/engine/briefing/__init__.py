"""What an agent is told: its instructions, its task, and the project's rules for the files that it touches."""

from desktop_app.engine.briefing.opening import task

__all__ = ["task"]
