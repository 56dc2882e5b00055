"""Addresses, keys, lists and prices by provider. Nothing here opens a connection."""

import json

import pytest

from desktop_app.common.errors import RetinueError
from desktop_app.config.endpoints import KEY_VARIABLES, PRESETS, route_to
from desktop_app.domain.agents import Usage
from desktop_app.domain.messages import Call, Entry
from desktop_app.engine import logs
from desktop_app.providers import history, keys, pricing
from desktop_app.providers.http.listing import names_in
from desktop_app.providers.registry import open_provider
from desktop_app.workspace.process.environment import command_environment

GATEWAY = "http://gateway.invalid/v1"


@pytest.fixture
def every_key(monkeypatch):
    for name in KEY_VARIABLES:
        monkeypatch.setenv(name, f"secret of {name}")


@pytest.mark.parametrize(
    ("provider", "value", "address"),
    [
        ("ollama", "0.0.0.0", "http://localhost:11434/v1"),
        ("ollama", ":9000", "http://localhost:9000/v1"),
        ("ollama", "box.invalid", "http://box.invalid:11434/v1"),
        ("ollama", '"https://box.invalid/"', "https://box.invalid/v1"),
        ("ollama", "[::1]:9000", "http://[::1]:9000/v1"),
        ("anthropic", "https://box.invalid/v1/messages", "https://box.invalid"),
        ("openai", "https://box.invalid/v1/", "https://box.invalid/v1"),
    ],
)
def test_a_providers_own_variable_moves_it(monkeypatch, provider, value, address):
    monkeypatch.setenv(PRESETS[provider].address_variable, value)
    assert route_to(provider).address == address


@pytest.mark.parametrize(("provider", "value"), [("ollama", "box:port"), ("anthropic", "box.invalid")])
def test_a_wrong_address_variable_is_named(monkeypatch, provider, value):
    monkeypatch.setenv(variable := PRESETS[provider].address_variable, value)
    with pytest.raises(RetinueError, match=variable):
        route_to(provider)


@pytest.mark.parametrize(
    ("provider", "base_url", "set_beside", "variable"),
    [
        ("anthropic", None, [], "ANTHROPIC_API_KEY"),
        ("groq", None, [GATEWAY], "GROQ_API_KEY"),
        ("openai", GATEWAY, [], None),
        ("anthropic", GATEWAY, [GATEWAY], "RETINUE_API_KEY"),
        ("compatible", GATEWAY, [], None),
        ("ollama", None, [], None),
        ("ollama", "https://ollama.com", [], "OLLAMA_API_KEY"),
    ],
)
def test_a_variables_key_is_for_one_endpoint(every_key, provider, base_url, set_beside, variable):
    assert keys.key_for(route_to(provider, base_url), set_beside) == (variable and f"secret of {variable}")


def test_no_providers_key_goes_to_a_compatible_server(every_key, monkeypatch):
    monkeypatch.delenv("RETINUE_API_KEY")
    assert keys.key_for(route_to("compatible", GATEWAY), [GATEWAY]) is None
    assert keys.key_for(route_to("openai", GATEWAY), [GATEWAY]) == "secret of OPENAI_API_KEY"


def test_no_key_reaches_a_command_or_the_log(every_key, home):
    home.mkdir()
    assert "secret of" not in str(command_environment(""))
    with logs.logging_to_file():
        assert "secret" not in logs.without_secrets(" ".join(f"secret of {name}" for name in KEY_VARIABLES))


def test_a_presets_address_brings_its_quirks_to_a_compatible_model():
    assert open_provider(route_to("compatible", "https://api.deepseek.com/v1"), None).provider == "deepseek"
    assert open_provider(route_to("compatible", GATEWAY), None).provider == "compatible"


def test_mistrals_templates_get_foreign_ids_of_nine_characters():
    entries = [
        Entry.reply(calls=(Call("toolu_01", "a", "{}"),)),
        Entry.result(call_id="toolu_01"),
    ]
    reply, result = history.for_model(entries, "ollama:devstral")
    assert reply.calls[0].id == result.call_id and len(result.call_id) == 9 and result.call_id.isalnum()


@pytest.mark.parametrize(
    ("listing", "names"),
    [
        ({"object": "list", "data": None}, []),
        ({"data": [{"id": "qwen3:8b"}, {"id": "nomic-embed-text:latest"}, {"id": "Big"}]}, ["Big", "qwen3:8b"]),
        ({"data": [{"id": "models/gemini-2.5-pro", "owned_by": "google"}]}, ["gemini-2.5-pro"]),
        ({"data": [{"id": "a", "supported_parameters": ["tools"]}, {"id": "b", "supported_parameters": []}]}, ["a"]),
        ({"data": [{"id": "whisper-large-v3"}, {"id": "old", "active": False}, {"id": 7}]}, []),
        ([{"id": "bare"}], ["bare"]),
        ({"status": "ok"}, None),
    ],
)
def test_a_list_holds_the_models_that_can_be_agents(listing, names):
    assert names_in(json.dumps(listing)) == names


def test_cache_reads_and_writes_have_their_own_prices_behind_a_gateway_too():
    usage = Usage(100_000, 10_000, 60_000)
    # In dollars a million: 1 for input, 0.10 for a read, 1.25 for a write and 5 for output.
    expected = 0.01 * 1 + 0.06 * 0.10 + 0.03 * 1.25 + 0.01 * 5
    assert pricing.price("claude-haiku-4-5", GATEWAY, usage, "anthropic", 30_000) == pytest.approx(expected)


def test_the_provider_decides_the_price_and_the_window():
    assert pricing.context_window("openai/gpt-oss-120b", GATEWAY, "groq") == 131_072
    for local in ("ollama", "lmstudio", "llamacpp"):
        assert pricing.price("gpt-4o", GATEWAY, Usage(10, 10), local) is None
        assert pricing.context_window("gpt-4o", GATEWAY, local) is None
