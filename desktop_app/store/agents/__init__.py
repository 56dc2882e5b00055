"""Agents: their statuses, turns, histories, launches and questions."""
