"""Judges an agent's work by its evidence before it is merged, and audits a whole run."""
