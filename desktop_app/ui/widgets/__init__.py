"""The small parts that the window is built from. Each shows text as text."""

from desktop_app.ui.widgets.buttons import Button, ButtonKind, CopyButton, IconButton
from desktop_app.ui.widgets.containers import Card, Tabs, clear, column, discard, move_into, restyle, row
from desktop_app.ui.widgets.labels import ElidingLabel, Icon, Label, Pill
from desktop_app.ui.widgets.menus import Choice, MoreButton, OffersChoices, copying, show_context_menu, show_menu
from desktop_app.ui.widgets.output import OutputView, without_terminal_codes
from desktop_app.ui.widgets.text import FittedText, PlainText

__all__ = [
    "Button",
    "ButtonKind",
    "Card",
    "Choice",
    "CopyButton",
    "ElidingLabel",
    "FittedText",
    "Icon",
    "IconButton",
    "Label",
    "MoreButton",
    "OffersChoices",
    "OutputView",
    "Pill",
    "PlainText",
    "Tabs",
    "clear",
    "column",
    "copying",
    "discard",
    "move_into",
    "restyle",
    "row",
    "show_context_menu",
    "show_menu",
    "without_terminal_codes",
]
