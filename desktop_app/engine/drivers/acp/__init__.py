"""Runs agents on outside programs, over the Agent Client Protocol."""


def is_program(model: str) -> bool:
    return model.startswith("acp:")
