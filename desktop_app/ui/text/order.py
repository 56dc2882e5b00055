"""Words for the order of a plan's steps."""

from desktop_app.client.plans.order_views import OrderView
from desktop_app.plans.ordering.choice import Gain
from desktop_app.ui.text import formatting

UNDER_WAY = "A model is working out the order"


def summary(gain: Gain) -> str:
    """Say how many steps run one after another, and what that gains if every step takes the same time."""
    in_a_row = f"{gain.length:,} of {gain.steps:,} steps in a row"
    if gain.length == gain.steps:
        in_a_row = f"{formatting.counted(gain.steps, 'step')}, one at a time"
    ratio = gain.written_length / max(gain.length, 1)
    if ratio < 1:
        return f"{in_a_row}, longer than as written"
    return f"{in_a_row}, up to {ratio:.1f}× as fast" if round(ratio, 1) > 1 else in_a_row


def on_launch_card(order: OrderView) -> str | None:
    """Say what a person should know of the order before approving, if anything."""
    gain = order.gain
    if order.is_under_way and order.is_proposed:
        return f"{UNDER_WAY}. If you approve now, the steps wait for it."
    if order.failure and order.can_ask:
        return f"No order was proposed{' for some steps' * bool(order.proposed)}. {order.failure}"
    if not order.shown.is_plain:
        whose = "Proposed order" if order.is_proposed and order.proposed else "Your order"
        return f"{whose}: {summary(gain)}."
    if order.is_proposed and order.can_ask:
        return "Once you approve, a model first works out which steps can run side by side."
    if order.is_serial and order.shown.length == order.written.length and (order.can_ask or order.proposed):
        how = "one at a time" if gain.length == gain.steps else f"mostly one at a time, {gain.length:,} in a row"
        return f"As written, these steps run {how}."
    return None
