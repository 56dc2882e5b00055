import pytest
from PySide6.QtCore import Qt

from desktop_app.ui.core import theme
from desktop_app.ui.text import formatting
from desktop_app.ui.text.markdown_view import MarkdownView


def test_rendered_text_follows_the_systems_colour_scheme(qapp, qtbot):
    view = MarkdownView("[a link](https://docs.invalid)")
    qtbot.addWidget(view)
    view.show()
    light = theme.colours()
    try:
        qapp.styleHints().colorSchemeChanged.emit(Qt.ColorScheme.Dark)
        assert theme.colours() != light
        assert theme.colours().accent in view.toHtml()
    finally:
        qapp.styleHints().colorSchemeChanged.emit(Qt.ColorScheme.Light)
    assert light.accent in view.toHtml()


@pytest.mark.parametrize(
    ("write", "value", "written"),
    [
        (formatting.duration, 41.9, "0:41"),
        (formatting.duration, 3723, "1:02:03"),
        (formatting.elapsed, 0.012, "12 ms"),
        (formatting.elapsed, 0.9999, "1.0 s"),
        (formatting.tokens, 950, "950"),
        (formatting.tokens, 1234, "1.2k"),
        (formatting.tokens, 999_999, "1M"),
        (formatting.cost, None, ""),
        (formatting.cost, 0.001, "<$0.01"),
        (formatting.cost, 0.84, "$0.84"),
    ],
)
def test_numbers_are_written_briefly(write, value, written):
    assert write(value) == written
