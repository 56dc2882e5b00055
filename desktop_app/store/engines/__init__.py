"""Engines and machines: their locks, leases and tickets."""
