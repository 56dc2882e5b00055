"""The plan pane, the sidebar's list of plans, and the Drive browser."""

from desktop_app.ui.plan.drive_browser import DriveBrowser
from desktop_app.ui.plan.pane import PlanPane
from desktop_app.ui.plan.plan_list import PlanList

__all__ = ["DriveBrowser", "PlanList", "PlanPane"]
