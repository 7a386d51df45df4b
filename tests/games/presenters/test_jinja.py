"""A user's text stays text in the regions that Jinja draws, and in their cached parts."""

import pytest
from django.template import engines


@pytest.mark.parametrize(
    "source",
    [
        "{{ text }}",
        "{{ text|spoken }}",
        "{{ 'team'|part(0, text, 1, 100) }}",
        "{{ 'team'|parts([(0, text, 1, 100)]) }}",
    ],
)
def test_text_is_escaped_once(source):
    template = engines["jinja2"].env.from_string(source)
    assert "&lt;i&gt;&amp;" in template.render(text="<i>&")
