"""Reasoning and tool calls that a server leaves in a reply's text."""

import json

import pytest

from desktop_app.providers.protocol import ToolSpec
from desktop_app.providers.text import stray_calls, thinking
from tests.support.strict.server import Turn

PROPERTIES = {"path": {"type": "string"}, "content": {"type": "string"}, "all": {"type": "boolean"}}
WRITE = ToolSpec("write_file", "Write.", {"type": "object", "properties": PROPERTIES})
ARGUMENTS = {"path": "1", "content": "```py\nx = {}\n```", "all": True}
JSON = json.dumps(ARGUMENTS)
HERMES = f'<tool_call>\n{{"name": "write_file", "arguments": {JSON}}}\n</tool_call>'
QWEN = (
    "<function=write_file>\n<parameter=path>\n1\n</parameter>\n<parameter=content>\n```py\nx = {}\n```\n</parameter>\n"
    "<parameter=all>\nTrue\n</parameter>\n</function>"
)
FORMS = {
    "Hermes": HERMES,
    "Hermes, unclosed": HERMES.removesuffix("</tool_call>"),
    "Qwen3-Coder": f"<tool_call>\n{QWEN}\n</tool_call>",
    "Qwen3-Coder, unopened": f"{QWEN}\n</tool_call>",
    "Llama": f'{{"name": "write_file", "parameters": {JSON}}}',
    "Llama, tagged": f'<|python_tag|>{{"type": "function", "name": "write_file", "parameters": {JSON}}}<|eom_id|>',
    "Llama, as a function": f"<function=write_file>{JSON}</function>",
    "Llama, as Python": f"[write_file(path='1', content={ARGUMENTS['content']!r}, all=True)]",
    "gpt-oss": f"<|start|>assistant<|channel|>commentary to=functions.write_file <|constrain|>json<|message|>{JSON}",
    "gpt-oss, recipient first": f"<|start|>assistant to=functions.write_file<|channel|>commentary<|message|>{JSON}",
    "gpt-oss, without its tokens": f"assistantcommentary to=functions.write_filejson{JSON}",
    "Mistral": f'[TOOL_CALLS][{{"name": "write_file", "arguments": {JSON}}}]',
}


@pytest.mark.parametrize("name", FORMS)
def test_each_form_is_read_unless_it_is_quoted(name):
    stray = stray_calls.find(f"I will write `it`.\n{FORMS[name]}", [WRITE])
    ((tool, arguments),) = stray.calls
    assert (stray.before, stray.is_clear, tool) == ("I will write `it`.", True, "write_file")
    assert (json.loads(arguments) if isinstance(arguments, str) else arguments) == ARGUMENTS
    for quoted in (
        f"````xml\n{FORMS[name]}\n````",
        f"~~~\n{FORMS[name]}",
        "\n    ".join(["", *FORMS[name].split("\n")]),
    ):
        assert stray_calls.find(f"The parser now reads this:\n{quoted}", [WRITE]) is None


@pytest.mark.parametrize(
    "text",
    [
        "It handles <tool_call> tags now.",
        'It reads `<tool_call>{"name": "write_file"}</tool_call>` too.',
        '{"name": "shed", "parameters": {"colour": "green"}}',
        "[see(page=2)]",
    ],
)
def test_an_answer_that_resembles_a_call_stays_an_answer(text):
    assert stray_calls.find(text, [WRITE]) is None


def test_calls_in_the_text_become_the_replys_own(talk, strict):
    talk.tools = [WRITE]
    reply = talk.ask(strict, Turn(f"<think>Write it.</think>\n\nNow.\n{HERMES}\n{HERMES}")).reply
    assert (reply.text, reply.reasoning) == ("Now.", "Write it.")
    assert [(json.loads(call.arguments), call.fault) for call in reply.calls] == [(ARGUMENTS, "")] * 2
    assert "".join(thought for _, thought in talk.shown) == "Write it."
    talk.ask(strict)
    assert strict.requests[-1].replies == ["Now."] and not strict.refusals


@pytest.mark.parametrize("text", [HERMES[:-30], f"{HERMES}\nI have written it.", QWEN[:-40], "Now.\n<tool_call>"])
def test_a_call_that_is_broken_or_not_last_is_neither_run_nor_an_answer(talk, serve, text):
    talk.tools = [WRITE]
    (call,) = talk.ask(serve("deepseek"), Turn(text)).reply.calls
    assert "not run" in call.fault


@pytest.mark.parametrize("size", [1, 3, 100])
def test_reasoning_is_told_apart_while_it_streams(size):
    whole = "\n<think>a < b</think>\n\nUse <think>."
    splitter = thinking.Splitter()
    pieces = [splitter.feed(whole[start : start + size]) for start in range(0, len(whole), size)]
    assert ["".join(each) for each in zip(*pieces, strict=True)] == ["Use <think>.", "a < b"]


@pytest.mark.parametrize(
    ("whole", "parts"),
    [
        ("<think>Never ends", ("", "Never ends")),
        ("Opened by the template.\n</think>\n\nYes.", ("Yes.", "Opened by the template.")),
        ("<|channel|>analysis<|message|>Hm.<|end|><|start|>assistant<|channel|>final<|message|>Yes.", ("Yes.", "Hm.")),
        *((text, (text, "")) for text in ("<", "It strips `</think>`\nnow.", "```\n</think>\n```", "<b>Yes</b>")),
    ],
)
def test_a_whole_text_is_split(whole, parts):
    assert thinking.split(whole, may_lack_opening=True) == parts
