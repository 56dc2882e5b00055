import unittest

from shop.orders import ORDERS


class OrdersTest(unittest.TestCase):
    def test_numbers_are_unique(self):
        self.assertEqual(len({order.number for order in ORDERS}), len(ORDERS))
