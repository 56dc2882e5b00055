"""Retinue. Every module here is internal: programs use the command line."""
