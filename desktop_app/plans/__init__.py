"""Turns a plan's text into steps and their order, with no model."""

from desktop_app.plans.files import read_plan_file
from desktop_app.plans.graph.selection import steps_to_run
from desktop_app.plans.outline import Outline, PlanError, Step, Uncovered
from desktop_app.plans.reader import read_outline
from desktop_app.plans.syntax.title import read_title
from desktop_app.plans.ticks import tick_steps

__all__ = [
    "Outline",
    "PlanError",
    "Step",
    "Uncovered",
    "read_outline",
    "read_plan_file",
    "read_title",
    "steps_to_run",
    "tick_steps",
]
