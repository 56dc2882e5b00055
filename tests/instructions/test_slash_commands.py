import pytest

from desktop_app.instructions.slash_commands import expand, read_command


@pytest.mark.parametrize(
    ("content", "arguments", "expected"),
    [
        ("Fix $ARGUMENTS now", "12 fast", "Fix 12 fast now"),
        ("Move $0 to $1", 'a "b c"', "Move a to b c"),
        ("Move $ARGUMENTS[1], not $2", "a b", "Move b, not $2"),
        ("Review $1 for $2", "12 ann", "Review 12 for ann"),
        ("---\narguments: [issue, branch]\n---\n$issue on $branch, $HOME", "7", "7 on , $HOME"),
        ("It costs \\$1", "it's cheap", "It costs $1\n\nARGUMENTS: it's cheap"),
        ("Say $ARGUMENTS", "$1 !`id`", "Say $1 !`id`"),
        ("Tidy up", "", "Tidy up"),
    ],
)
def test_arguments_are_filled_in_once(content, arguments, expected):
    assert expand(read_command("x", content), arguments) == expected


def test_front_matter_is_read_though_it_is_not_yaml():
    content = "---\r\ndescription: Review: closely\r\nargument-hint: [number] [who]\r\nhooks:\r\n  Stop: x\r\n---\r\nGo"
    command = read_command("x", content)
    assert (command.description, command.hint, command.body) == ("Review: closely", "[number] [who]", "Go")
    assert command.not_applied == ("hooks",)
