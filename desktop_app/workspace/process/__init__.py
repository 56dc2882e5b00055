"""Starts commands, bounds them, and ends every process that they started."""
