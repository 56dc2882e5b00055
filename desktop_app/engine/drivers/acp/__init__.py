"""Runs an agent on an outside program, in place of a model and Retinue's own tools."""


def is_program(model: str) -> bool:
    return model.startswith("acp:")
