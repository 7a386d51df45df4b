"""What the Jinja compiler leaves unescaped cannot be a user's text."""

from functools import partial

import pytest
from django.template import engines

from accounts.language import in_language


def drawn(source, text):
    template = engines["jinja2"].env.from_string(source)
    return in_language("en", partial(template.render, text=text))


@pytest.mark.parametrize(
    "source",
    [
        "{{ text }}",
        "{{ text|spoken }}",
        "{{ text ~ 1|digits }}",
        "{{ 'countdown'|part(1, 1, text) }}",
        "{{ 'countdown'|parts([(1, 1, text)]) }}",
        "{{ 'countdown'|parts([(1, 1, text)]) if text else '' }}",
    ],
)
def test_text_is_escaped_once(source):
    assert "&lt;i&gt;&amp;" in drawn(source, "<i>&")


@pytest.mark.parametrize("name", ["digits", "tenths"])
def test_a_filter_for_numbers_takes_no_text(name):
    with pytest.raises(ValueError, match="format code"):
        drawn("{{ text|" + name + " }}", "<i>")
