"""Text that no form of ours would send."""

from hypothesis import strategies as st

NASTY = (
    *(
        "",
        " ",
        "\0",
        "a\0b",
        "-1",
        "0",
        "1",
        "2",
        "1.5",
        "1e9",
        "nan",
        "²",
        "٣",
        "9" * 30,
        "9" * 5000,
    ),
    *("<b>", "%", "%s", "{0}", "'", "../", "//x", "me", "on", "None", "L9-9", "x" * 5000, "\u202e"),
)
JUNK = st.sampled_from(NASTY) | st.text(max_size=12)
