from tests.analysis.checks.marks import kinds, said


def test_a_persona_is_checked_too_but_what_the_compiler_lets_pass_is_a_warning():
    text = 'persona P { tone: «freindly» confidence_threshold: «85» «langauge»: "en" domain: ["a"] «domain»: ["b"] }'
    assert said(text) == [
        "error[unknown-catalog-value]: `freindly` is not a value of `tone`. Did you mean `friendly`?",
        "error[out-of-range]: `confidence_threshold` runs from 0.0 to 1.0, but this is `85`. "
        "If you meant 85%, write `0.85`.",
        "warning[unknown-field]: `langauge` is not a field of a persona, so the compiler drops it. "
        "Did you mean `language`?",
        "warning[duplicate-field]: `domain` is given twice, and the compiler keeps only the last. Merge the lists.",
    ]


def test_a_value_that_a_later_one_overwrites_is_only_a_warning():
    assert kinds("persona P { tone: «loud» «tone»: formal }") == [
        "warning[unknown-catalog-value]",
        "warning[duplicate-field]",
    ]


def test_the_floor_of_a_step_and_the_effort_of_a_run():
    assert kinds("flow F() { step S { confidence_floor: «70» } }\nrun F() effort: «hihg»") == [
        "error[out-of-range]",
        "error[unknown-catalog-value]",
    ]


def test_a_lost_colon_drops_the_field():
    assert said("shield Gate { «scan» [pii_leak] }") == [
        "warning[ignored-text]: `scan` has no colon after it, so the compiler drops the field."
    ]


def test_lines_that_end_in_cr_alone_are_lost_to_a_comment():
    assert kinds("«//» note\ranchor A { require: x }\r") == ["warning[ignored-text]"]


def test_a_value_of_the_wrong_form_is_not_repeated_in_the_message():
    [message] = said('resource Db { kind: postgres endpoint: «"postgres://admin:hunter2@db"» }')
    assert message.startswith("error[invalid-value]: `endpoint` must be")
    assert "hunter2" not in message
