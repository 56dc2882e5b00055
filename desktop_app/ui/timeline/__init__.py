"""A run's timeline: a lane for each slot, and lanes for plans, waits and endings."""

from desktop_app.ui.timeline.pane import TimelinePane

__all__ = ["TimelinePane"]
