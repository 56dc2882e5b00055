import sys

from shop.orders import ORDERS


def total() -> None:
    print(sum(order.cents for order in ORDERS))


COMMANDS = {"total": total}

if __name__ == "__main__":
    COMMANDS[sys.argv[1]]()
