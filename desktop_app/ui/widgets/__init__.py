"""The small parts that the window is built from. Each shows text as text."""

from desktop_app.ui.widgets.buttons import Button, ButtonKind, IconButton
from desktop_app.ui.widgets.containers import Card, Tabs, clear, column, move_into, restyle, row
from desktop_app.ui.widgets.labels import ElidingLabel, Icon, Label, Pill
from desktop_app.ui.widgets.output import OutputView
from desktop_app.ui.widgets.text import FittedText, PlainText

__all__ = [
    "Button",
    "ButtonKind",
    "Card",
    "ElidingLabel",
    "FittedText",
    "Icon",
    "IconButton",
    "Label",
    "OutputView",
    "Pill",
    "PlainText",
    "Tabs",
    "clear",
    "column",
    "move_into",
    "restyle",
    "row",
]
