import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from axon_lsp.language.toml_text import TomlText

ROOT = Path(__file__).parents[2]
NESTED = """\
"a.b".'c' = "quoted" # d = "comment"
rows = [
  ["one"],
  [["two", "three"]]
  , { k = ["four", { deep = "five" }], when = 1979-05-27 07:32:00, after = "six" },
]
[[case]]
[[case.steps]]
output = '''
[[case]]
'''
[[case.steps]]
output = "seven"
[[case]]
[[case.steps]]
[case.steps.more]
output = "eight"
"""


def string_values(value, key=()):
    if isinstance(value, dict | list):
        for part, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from string_values(item, (*key, part))
    elif isinstance(value, str) and "\n" not in value:
        yield key, value


@pytest.mark.parametrize(
    "text",
    [NESTED, NESTED.replace("\n", "\r\n"), "\ufeffa = 'b'"]
    + [(ROOT / name).read_text("utf-8") for name in ("grammar/declarations.toml", "examples/clinic.cases.toml")],
    ids=["nested", "crlf", "bom", "declarations", "cases"],
)
def test_each_string_that_tomllib_reads_is_found_where_it_is_written(text):
    toml = TomlText(text)
    assert toml.values
    for key, value in string_values(toml.values):
        start, end, line = toml.place_of_value(key)
        assert (tomllib.loads(f"v = {text[start:end]}")["v"], line) == (value, text.count("\n", 0, start))


@pytest.mark.parametrize(
    ("key", "written", "line"),
    [
        (("case", 1), "[[case]]", 13),
        (("case", 0, "steps", 0, "output"), "output", 8),
        (("case", 0, "steps", 1, "absent"), "[[case.steps]]", 11),
        (("rows", 2, "absent"), "{", 4),
        (("absent",), "", 0),
    ],
)
def test_what_has_no_short_value_is_placed_on_the_nearest_key(key, written, line):
    place = TomlText(NESTED).place_of_value(key)
    assert (NESTED[place.start : place.end], place.line) == (written, line)


@pytest.mark.parametrize(
    "marked",
    [
        "a = 1\nb = «oops»\nc = 2",
        "a = 1\r\n«b =»\r\nc = 2",
        "a = 1\n«a = 2»\n",
        'a = 1\n«b = "open»\nc = 2',
        'a = 1\nb = «"""open»\nc = 2\n\n',
        'a = 1\nb = «["x",»\n  "y"\n',
        "a = 1\n«[table»\nb = 2",
    ],
)
def test_a_syntax_error_is_on_the_line_to_mend(marked):
    text = marked.replace("«", "").replace("»", "")
    message, (start, end, line) = TomlText(text).mistake
    assert (f"{text[:start]}«{text[start:end]}»{text[end:]}", line) == (marked, 1)
    assert message.startswith("Not valid TOML: ") and "(at " not in message


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from([*"[]{},=.#\"'\\\n\r a1\ufeff", '"""', "[[a]]\n", "a = "]), max_size=14).map("".join))
def test_any_text_gives_places_within_it(text):
    toml = TomlText(text)
    places = [toml.place_of_value(("a", 0, "a")), *([toml.mistake.place] if toml.mistake else [])]
    spans = [*(place[:2] for place in places), *((string.start, string.end) for string in toml.strings("a"))]
    assert all(0 <= start <= end <= len(text) for start, end in spans)
