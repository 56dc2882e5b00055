import socket

import pytest
from genai_prices.data_snapshot import DataSnapshot

from desktop_app.domain.agents import Usage
from desktop_app.providers import pricing
from desktop_app.providers.pricing import context_window, price

LOCAL = "http://127.0.0.1:8080/v1"
USAGE = Usage(1_000_000, 100_000)


@pytest.fixture(autouse=True)
def no_network(monkeypatch):
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("pricing opened a connection"))
    pricing.warm()


@pytest.mark.parametrize("url", [None, LOCAL, "https://api.openai.com/v1"])
def test_a_known_model_has_a_price_and_a_window(url):
    assert price("gpt-4o", url, USAGE) == pytest.approx(3.5)
    assert context_window("gpt-4o", url) == 128_000


def test_cache_reads_cost_less():
    assert price("gpt-4o", None, Usage(1_000_000, 0, 1_000_000)) == pytest.approx(1.25)
    assert price("gpt-4o", None, Usage(1_000_000, 0, 2_000_000)) == pytest.approx(1.25)


def test_the_address_decides_whose_price_applies():
    assert price("llama-3.3-70b-versatile", "https://api.groq.com/openai/v1", USAGE) > 0
    assert price("llama-3.3-70b-versatile", LOCAL, USAGE) is None


@pytest.mark.parametrize("name", ["scripted", "", "deepseek-r1:8b"])
def test_an_unknown_or_local_model_has_neither(name):
    assert (price(name, LOCAL, USAGE), context_window(name, LOCAL)) == (None, None)


def test_a_model_listed_without_prices_is_not_free():
    assert price("qwen-3-coder-480b", "https://api.cerebras.ai/v1", USAGE) is None


def test_an_unknown_model_is_looked_up_once(monkeypatch):
    price("unheard-of", LOCAL, USAGE)
    monkeypatch.setattr(DataSnapshot, "find_provider_model", lambda *_: pytest.fail("looked up again"))
    assert price("unheard-of", LOCAL, USAGE) is None
