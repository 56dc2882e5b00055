import pytest

from desktop_app.ui.text.model_names import full_model_name


@pytest.mark.parametrize(
    ("typed", "beside", "stored"),
    [
        (" qwen3:8b ", "ollama:small", "ollama:qwen3:8b"),
        ("openai:large", "ollama:small", "openai:large"),
        ("large", "acp:helper", "compatible:large"),
        ("large", None, "compatible:large"),
        (" ", "ollama:small", None),
    ],
)
def test_a_bare_name_takes_the_provider_of_the_model_beside_it(typed, beside, stored):
    assert full_model_name(typed, beside) == stored
