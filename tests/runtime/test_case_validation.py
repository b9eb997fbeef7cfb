import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft7Validator

from axon_lsp.language.data import read_text
from axon_lsp.runtime.dry_run import dry_run
from axon_lsp.runtime.inputs.case import CASE_KEYS, EXPECT_KEYS, OUTCOMES, STEP_KEYS
from axon_lsp.runtime.inputs.fields import MAX_TEXT_CHARACTERS, parse_json
from axon_lsp.runtime.values.refusal import Refusal
from tests.runtime.programs import anchor, program

PROGRAM = program(anchor())
SOUND = {"anchors": ["A"], "output": "x", "samples": ["x"]}
SCHEMA = json.loads(read_text("cases.schema.json"))
ONE_CASE = Draft7Validator({"$ref": "#/definitions/case", "definitions": SCHEMA["definitions"]})

MALFORMED = [
    ({"ouput": "x"}, "`ouput` is not a field here. Did you mean `output`?"),
    ({"anchors": "A"}, "`anchors` must be a list of anchor names, but it is a string."),
    ({"anchors": [1]}, "`anchors[0]` must be a string"),
    ({"anchors": None}, "needs `anchors`"),
    ({"run": "F"}, "both `anchors` and `run`"),
    ({"run_index": 0}, "`run_index`"),
    ({"anchors": None, "run": "F", "run_index": True}, "`run_index` must be a whole number"),
    ({"output": None}, "Give `output`"),
    ({"output": 5}, "`output` must be a string, but it is a number."),
    ({"name": []}, "`name` must be a string"),
    ({"steps": [{"output": "x"}]}, "both `output` and `steps`"),
    ({"output": None, "steps": []}, "`steps` is empty"),
    ({"output": None, "steps": [{"output": "x"}, {}]}, "`steps[1].output` is missing."),
    ({"output": None, "steps": [{"output": "x", "confidense": 1}]}, "`steps[0].confidense`"),
    ({"confidence": True}, "`confidence` must be a number from 0 to 1, but it is true."),
    ({"confidence": "0.9"}, "`confidence` must be a number"),
    ({"confidence": 85}, "write 0.85"),
    ({"confidence": -0.1}, "negative"),
    ({"confidence": 10**400}, "far above 1"),
    ({"evidence": {"id": "a"}}, "`evidence` must be a list"),
    ({"evidence": ["text"]}, "`evidence[0]` must be an object with `id` and `text`"),
    ({"evidence": [{"id": "a"}]}, "`evidence[0].text` is missing."),
    ({"evidence": [{"text": "t"}]}, "`evidence[0].id` is missing."),
    ({"samples": "x"}, "`samples` must be a list"),
    ({"accesses": [{"legal_basis": "SOX.404"}]}, "`accesses[0].resource` is missing."),
    ({"retries": [3]}, "`retries[0]` must be a string, or an object"),
    ({"retries": [{"output": "x", "retries": []}]}, "`retries[0].retries`"),
    ({"expect": "acepted"}, "Did you mean `accepted`?"),
    ({"expect": {}}, "`expect` is empty"),
    ({"expect": {"outcome": "raised", "rules": "x"}}, "Did you mean `rule`?"),
]
BEYOND_THE_SCHEMA = [
    ({"confidence": float("nan")}, "NaN"),
    ({"output": "a\ud800"}, "`output` is not valid Unicode: character 2"),
    ({"output": "x" * (MAX_TEXT_CHARACTERS + 1)}, "`output` is over the limit of 1 MB"),
    ({"evidence": [{"id": "a", "sorce": "s", "text": "t"}]}, "Did you mean `source`?"),
    ({"evidence": "docs"}, "`evidence` is a path"),
]


@pytest.mark.parametrize(("change", "message"), MALFORMED + BEYOND_THE_SCHEMA)
def test_a_malformed_case_is_refused_by_field(change, message):
    with pytest.raises(Refusal) as refusal:
        dry_run(PROGRAM, {**SOUND, **change})
    assert message in str(refusal.value)


@pytest.mark.parametrize("change", [change for change, _ in MALFORMED])
def test_the_schema_refuses_them_too(change):
    assert ONE_CASE.is_valid(SOUND)
    assert not ONE_CASE.is_valid({key: value for key, value in {**SOUND, **change}.items() if value is not None})


def test_the_schema_has_the_runtimes_fields():
    Draft7Validator.check_schema(SCHEMA)
    definitions = SCHEMA["definitions"]
    assert set(definitions["case"]["properties"]) == set(CASE_KEYS)
    assert set(definitions["step"]["properties"]) == set(STEP_KEYS)
    assert set(definitions["case"]["properties"]["expect"]["oneOf"][1]["properties"]) == set(EXPECT_KEYS)
    assert tuple(definitions["outcome"]["enum"]) == OUTCOMES


def test_nulls_and_a_retrievers_own_keys_are_tolerated():
    chunk = {"id": 7, "source": None, "text": "t", "score": 0.4}
    result = dry_run(PROGRAM, {**SOUND, "confidence": None, "run": None, "evidence": [chunk]})
    assert result.audit[0]["evidence"] == [{"id": "7", "source": "7", "used": False}]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{", "character 2"),
        ('{"a": 1, "a": 2}', "`a` is given twice"),
        ("[" * 10**5, "too deeply"),
        ("9" * 5000, "digits"),
    ],
    ids=["cut", "repeat", "deep", "long"],
)
def test_bad_json_is_refused_by_cause(text, message):
    with pytest.raises(Refusal, match=message):
        parse_json(text)


KEYS = st.sampled_from([*CASE_KEYS, *EXPECT_KEYS, "id", "text", "resource"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=5,
)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.dictionaries(KEYS, VALUES, max_size=2))
def test_any_json_gives_a_result_or_a_refusal(change):
    with suppress(Refusal):
        assert json.dumps(dry_run(PROGRAM, {**SOUND, **change}).to_json(), allow_nan=False)
