"""The providers by name, and where each one is."""

import ipaddress
import os
import re
from dataclasses import dataclass
from enum import StrEnum
from urllib.parse import urlsplit

from desktop_app.common.errors import RetinueError

KEY_VARIABLE = "RETINUE_API_KEY"  # for base_url, whatever its provider
COMPATIBLE = "compatible"
_LOCAL_DOMAINS = (".localhost", ".local", ".localdomain", ".lan", ".internal", ".home.arpa")


class Wire(StrEnum):
    CHAT = "Chat Completions"
    MESSAGES = "Messages"
    RESPONSES = "Responses"


@dataclass(frozen=True, slots=True)
class Preset:
    title: str
    address: str | None
    key_variables: tuple[str, ...] = ()
    address_variable: str | None = None
    wire: Wire = Wire.CHAT
    local: bool = False  # it runs on the person's own machines, so it has no price and may have no key
    key_is_for: str | None = None  # the one address that takes the key in its variables
    sign_in: str = ""  # for a cloud, whose own credentials take the place of a key: how to get them
    example: str = ""  # a model's name, for a provider that lists none


PRESETS = {
    "anthropic": Preset(
        "Anthropic",
        "https://api.anthropic.com",
        ("ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"),
        "ANTHROPIC_BASE_URL",
        Wire.MESSAGES,
    ),
    "openai": Preset("OpenAI", "https://api.openai.com/v1", ("OPENAI_API_KEY",), "OPENAI_BASE_URL", Wire.RESPONSES),
    "gemini": Preset(
        "Gemini", "https://generativelanguage.googleapis.com/v1beta/openai", ("GEMINI_API_KEY", "GOOGLE_API_KEY")
    ),
    "bedrock": Preset(
        "Amazon Bedrock",
        None,
        ("AWS_BEARER_TOKEN_BEDROCK",),
        "ANTHROPIC_BEDROCK_BASE_URL",
        Wire.MESSAGES,
        sign_in="Run `aws sso login` or `aws configure`, or set AWS_PROFILE or AWS_BEARER_TOKEN_BEDROCK",
        example="global.anthropic.claude-sonnet-5-5",
    ),
    "vertex": Preset(
        "Google Vertex AI",
        None,
        (),
        "ANTHROPIC_VERTEX_BASE_URL",
        Wire.MESSAGES,
        sign_in="Run `gcloud auth application-default login`, or set GOOGLE_APPLICATION_CREDENTIALS",
        example="claude-sonnet-5-5",
    ),
    "azure": Preset(
        "Azure OpenAI",
        None,
        ("AZURE_OPENAI_API_KEY",),
        "AZURE_OPENAI_ENDPOINT",
        Wire.RESPONSES,
        sign_in="Run `az login`, or set AZURE_OPENAI_API_KEY",
        example="my-deployment",
    ),
    "openrouter": Preset("OpenRouter", "https://openrouter.ai/api/v1", ("OPENROUTER_API_KEY",)),
    "deepseek": Preset("DeepSeek", "https://api.deepseek.com", ("DEEPSEEK_API_KEY",)),
    "groq": Preset("Groq", "https://api.groq.com/openai/v1", ("GROQ_API_KEY",)),
    "ollama": Preset(
        "Ollama",
        "http://localhost:11434/v1",
        ("OLLAMA_API_KEY",),
        "OLLAMA_HOST",
        local=True,
        key_is_for="https://ollama.com/v1",
    ),
    "lmstudio": Preset("LM Studio", "http://localhost:1234/v1", ("LM_API_TOKEN",), local=True),
    "llamacpp": Preset("llama.cpp", "http://localhost:8080/v1", ("LLAMA_API_KEY",), local=True),
    COMPATIBLE: Preset("Other server", None),
}
KEY_VARIABLES = (KEY_VARIABLE, *(name for preset in PRESETS.values() for name in preset.key_variables))
ADDRESS_VARIABLES = tuple(preset.address_variable for preset in PRESETS.values() if preset.address_variable)


@dataclass(frozen=True, slots=True)
class Route:
    """The provider and the address that a model's requests go to."""

    provider: str
    address: str  # empty for a provider that has no endpoint, and for Bedrock in the region of an AWS profile


def provider_of(model: str | None) -> str:
    return (model or "").partition(":")[0].strip()


def owner_of_base_url(model: str | None) -> str:
    """Name the provider that a `base_url` belongs to when it is set beside this model."""
    return provider_of(model) if provider_of(model) in PRESETS else COMPATIBLE


def route_to(provider: str, base_url: str | None = None) -> Route:
    """Choose a provider's address: `base_url`, or else the one in its variable, or else its own."""
    if provider not in PRESETS:
        return Route(provider, "")
    preset = PRESETS[provider]
    address = base_url or _from_variable(provider) or preset.address
    if preset.sign_in:
        return Route(provider, _cloud_address(provider, address))
    if address is None:
        raise RetinueError(
            "A compatible: model needs base_url, the address of its server, and this run has none for it."
        )
    if preset.wire is Wire.MESSAGES:  # Anthropic's own tools take it without the version, and people give it both ways
        address = address.removesuffix("/v1")
    elif preset.local and not urlsplit(address).path:
        address += "/v1"
    return Route(provider, address)


def is_local(host: str) -> bool:
    """Tell by its name alone whether a host is this machine or on its network. Nothing is looked up."""
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        name = host.lower().removesuffix(".")
        return "." not in name or name.endswith(_LOCAL_DOMAINS)


def checked_address(url: str) -> str:
    """Check a server's address, and cut a pasted endpoint back to its base. Raise ValueError with the reason."""
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
        raise ValueError("it should be an http:// or https:// address, such as http://localhost:11434/v1")
    if parts.password is not None:
        raise ValueError(f"it must not hold a password, since it is stored with each run; use {KEY_VARIABLE}")
    return re.sub(r"/(chat/completions|responses|messages)$", "", url.rstrip("/"))


def bedrock_address(region: str) -> str:
    return f"https://bedrock-runtime.{region}.amazonaws.com"


def _cloud_address(provider: str, given: str | None) -> str:
    """Complete a cloud's address, or work it out from the region in the variables that its own tools read."""
    if provider == "azure":
        if given is None:
            raise RetinueError(
                "An azure: model needs the address of its resource, such as https://NAME.openai.azure.com, "
                "in base_url or AZURE_OPENAI_ENDPOINT."
            )
        # The portal shows a deployment's whole address, with a version in its query.
        return (
            re.sub(r"(/openai(/v1|/deployments/[^/]+)?(/chat/completions|/responses)?)?/?(\?.*)?$", "", given, count=1)
            + "/openai/v1"
        )
    if provider == "bedrock":
        region = _region_in("AWS_REGION") or _region_in("AWS_DEFAULT_REGION")
        return given or (bedrock_address(region) if region else "")
    region = _region_in("CLOUD_ML_REGION") or "global"
    hosts = {"global": "aiplatform", "us": "aiplatform.us.rep", "eu": "aiplatform.eu.rep"}
    return (given or f"https://{hosts.get(region, f'{region}-aiplatform')}.googleapis.com").removesuffix("/v1") + "/v1"


def _region_in(variable: str) -> str:
    region = os.environ.get(variable, "").strip().lower()
    if not re.fullmatch(r"[a-z0-9-]*", region):
        raise RetinueError(f"{variable} is wrong: it should be the name of a region.")
    return region


def _from_variable(provider: str) -> str | None:
    variable = PRESETS[provider].address_variable
    value = os.environ.get(variable, "").strip().strip("\"'") if variable else ""
    if not value:
        return None
    try:
        return checked_address(_ollama_address(value) if provider == "ollama" else value)
    except ValueError as error:
        raise RetinueError(f"{variable} is wrong: {error}.") from None


def _ollama_address(host: str) -> str:
    """Complete OLLAMA_HOST to a URL. It is also where the server listens, so it may lack a scheme, host or port."""
    parts = urlsplit(host if "://" in host else f"//{host}")
    name = "localhost" if parts.hostname in (None, "0.0.0.0", "::") else parts.hostname
    port = parts.port or (None if parts.scheme else 11434)
    location = (f"[{name}]" if ":" in name else name) + (f":{port}" if port else "")
    return f"{parts.scheme or 'http'}://{location}{parts.path}"
