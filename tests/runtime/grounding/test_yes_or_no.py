import pytest

from tests.runtime.grounding.test_support_kinds import backed

YES = ["Yes.", "**Yes** [1]", "Answer: Yes", "Yes, absolutely.", '{"answer": "yes"}']
NO = ["No.", "No, it isn't.", "Answer: No", "Unfortunately not.", '{"answer": "no"}']
QUESTIONS = [
    ("Is ibuprofen safe in pregnancy?", "Ibuprofen is safe in pregnancy.", "Ibuprofen is not safe in pregnancy."),
    ("Are gift cards refundable?", "Gift cards are refundable.", "Gift cards are non-refundable."),
    ("Can I return sale items?", "You can return sale items.", "Sale items cannot be returned."),
    ("Does the warranty last five years?", "The warranty lasts five years.", "The warranty lasts two years."),
    ("I moved. Do you ship to PO boxes?", "We ship to PO boxes.", "We do not ship to PO boxes."),
]


@pytest.mark.parametrize(("question", "affirming", "denying"), QUESTIONS)
def test_a_bare_answer_is_judged_by_its_question(question, affirming, denying):
    def accepted(chunk):
        return [answer for answer in (*YES, *NO) if backed(answer, chunk, question=question)]

    assert (accepted(affirming), accepted(denying), accepted("Ferries run hourly.")) == (YES, NO, [])


@pytest.mark.parametrize(("question", "affirming", "denying"), QUESTIONS)
@pytest.mark.parametrize("shape", ["{}. Ferries run hourly.", "{}, ferries run hourly."])
def test_a_true_sentence_does_not_excuse_the_wrong_answer_before_it(question, affirming, denying, shape):
    for chunk, right in ((affirming, ["Yes"]), (denying, ["No"])):
        evidence = f"{chunk} Ferries run hourly."
        assert [word for word in ("Yes", "No") if backed(shape.format(word), evidence, question=question)] == right


def test_a_bare_answer_needs_its_question_its_conditions_and_its_second_source():
    fact, question = "Gift cards are refundable.", "Are gift cards refundable?"
    assert not backed("Yes.", fact)
    assert not backed("Yes.", "Gift cards are refundable only if they are unused.", question=question)
    assert backed("Yes.", fact, fact, question=question, rule="cross_referenced")
    assert not backed("Yes.", fact, "Ferries run hourly.", question=question, rule="cross_referenced")


@pytest.mark.parametrize("question", [None, "Are gift cards refundable?", "Do orders ship in 2 days?"])
def test_a_json_flag_is_read_with_its_key_and_excuses_nothing_after_it(question):
    def accepted(flag, days):
        answer = f'{{"refundable": {flag}, "reason": "Orders ship in {days} days.", "needs_human": false}}'
        return backed(answer, "Gift cards are not refundable. Orders ship in 2 days.", question=question)

    assert [accepted("false", 2), accepted("true", 2), accepted("false", 9)] == [True, False, False]


def test_a_flag_on_the_search_answers_no_question():
    reply = '{"found": false, "message": "The documents do not mention parking.", "needs_human": true}'
    assert backed(reply, question="Is there parking?")
    assert not backed('{"parking": true, "note": "The warranty lasts two years."}', question="Is there parking?")
