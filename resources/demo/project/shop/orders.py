from dataclasses import dataclass
from datetime import date


@dataclass(frozen=True)
class Order:
    number: int
    placed: date
    item: str
    cents: int


ORDERS = [
    Order(1001, date(2026, 3, 2), "Teapot", 2400),
    Order(1002, date(2026, 3, 9), 'Mug, "large"', 950),
    Order(1003, date(2026, 4, 1), "Kettle", 5200),
]
