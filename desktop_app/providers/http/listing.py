"""Reads an endpoint's list of models, less those that cannot be an agent."""

import json
import re

from desktop_app.providers.http.values import Json, mapping, mappings, string

_OTHER_KINDS = re.compile(
    r"(?<![a-z])(embed(ding)?s?|rerank(er)?|moderation|whisper|transcribe|tts|realtime|audio|image|imagen|dall-e|sora|veo)"
    r"(?![a-z])"
)


def names_in(body: str) -> list[str] | None:
    """Return the sorted names of the usable models, or None if the body is not a list of models."""
    try:
        parsed = json.loads(body)
    except (ValueError, RecursionError):
        return None
    if not isinstance(parsed, list) and "data" not in mapping(parsed):
        return None
    models = mappings(parsed if isinstance(parsed, list) else parsed["data"])  # Ollama's is null while it has none
    return sorted({_name(model) for model in models if _can_be_agent(model)} - {""}, key=str.lower)


def _name(model: Json) -> str:
    name = string(model.get("id"))
    return name.removeprefix("models/") if model.get("owned_by") == "google" else name


def _can_be_agent(model: Json) -> bool:
    if model.get("active") is False or model.get("lifecycle") == "retired":  # Groq, Anthropic
        return False
    parameters = model.get("supported_parameters")
    if isinstance(parameters, list):  # OpenRouter
        return "tools" in parameters
    return not _OTHER_KINDS.search(_name(model).lower())
