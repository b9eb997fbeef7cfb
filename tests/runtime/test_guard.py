import inspect
import itertools
import json
import pickle

import pytest

from axon_lsp.language.anchors import ProjectCatalog
from axon_lsp.runtime import AnchorBreachError, Escalated, Finding, Judgement, Program, Refusal, error_named
from axon_lsp.runtime.policy.audit.log import AuditLog
from axon_lsp.runtime.rules.registry import HostCode
from tests.runtime.programs import LEAK, anchor, no_pii, program

CATALOG = ProjectCatalog({"require": ("short",), "reject": ("shouting",), "on_violation": ("page",)})


def stack_of(*anchors, log=None, **code):
    loaded = Program(program(*anchors, catalog=CATALOG), HostCode(**code), log and AuditLog(log))
    return loaded.stack(anchors=[each.name for each in anchors])


def guard(stack, function, **options):
    return stack.guard(function, context=lambda *args, **kwargs: {"accesses": []}, **options)


def test_judge_gives_a_live_verdict_and_logs_it(tmp_path):
    result = stack_of(no_pii(), log=tmp_path / "log").judge(LEAK, accesses=[], request_id="r-1")
    row = json.loads((tmp_path / "log").read_text())
    assert (result.outcome, row["mode"], row["request_id"], result.audit) == ("raised", "live", "r-1", (row,))


def test_raise_raises_the_named_error_without_the_text():
    ask = guard(stack_of(no_pii(on="raise LeakError")), lambda question: question)
    assert ask("fine") == "fine"
    with pytest.raises(error_named("LeakError")) as caught:
        ask(LEAK)
    assert isinstance(caught.value, AnchorBreachError)
    assert str(caught.value) == "The anchor `NoPii` failed on pii_exposed."
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (type(copy).__name__, copy.result.anchor) == ("LeakError", "NoPii")
    with pytest.raises(KeyError):
        guard(stack_of(no_pii(on="raise LeakError")), lambda: LEAK, errors={"LeakError": KeyError})()


def test_retry_asks_again_with_the_findings_twice_by_default():
    seen = []

    def model(question, violation=None):
        seen.append(violation)
        return LEAK

    with pytest.raises(AnchorBreachError) as caught:
        guard(stack_of(no_pii(on="retry")), model)("q")
    assert (len(seen), seen[0], seen[1].text) == (3, None, LEAK)
    assert str(seen[2]) == '- pii_exposed: This is an e-mail address. Remove it or mask it. At: "[masked]"'
    assert (caught.value.result.outcome, caught.value.result.target) == ("raised", "AnchorBreachError")


def test_retry_may_be_another_callable_or_the_same_call_again():
    stack, replies = stack_of(no_pii(on="retry")), iter([LEAK, LEAK, LEAK, "ok"])
    assert guard(stack, lambda: next(replies), max_retries=3)() == "ok"
    assert guard(stack, lambda q: LEAK, retry=lambda violation, q: f"{violation.anchor} {q}")("q") == "NoPii q"


def test_a_fallbacks_reply_faces_only_the_reject_lists():
    stack = stack_of(anchor(on="fallback Safe"), no_pii(on="log"))
    ask = stack.guard(lambda question: {"output": "a", "samples": ["b"]}, fallbacks={"Safe": lambda question: question})
    assert ask("no samples, and no accesses") == "no samples, and no accesses"
    with pytest.raises(AnchorBreachError) as caught:
        ask(LEAK)
    assert [(row["phase"], row["verdict"]) for row in caught.value.result.audit] == [
        ("output", "violated"),
        ("fallback", "violated"),
    ]
    with pytest.raises(Refusal, match="Safe"):
        stack.guard(str)


@pytest.mark.parametrize("policy", ["raise E", "retry"])
@pytest.mark.parametrize("arguments", [(LEAK,), ("system", [{"role": "user", "content": LEAK}])])
def test_a_failed_input_never_reaches_the_model(policy, arguments):
    calls = []
    with pytest.raises(AnchorBreachError):
        guard(stack_of(no_pii(on=policy, enforce="always")), lambda *args: calls.append(args))(*arguments)
    assert calls == []


def test_an_input_that_cannot_be_found_is_refused():
    with pytest.raises(Refusal, match="returns `input`"):
        guard(stack_of(no_pii(enforce="always")), lambda request: "ok")(object())


def test_unknown_response_and_steps_that_are_not_final():
    assert stack_of(anchor(unknown_response="Unsure.")).guard(lambda: "a")() == "Unsure."
    assert guard(stack_of(no_pii(enforce="on_return")), lambda: LEAK, final=False)() == LEAK


def test_lenient_handlers_return_the_candidate_and_tell_the_host(caplog):
    told = []
    assert guard(stack_of(no_pii(on="log"), handlers={"log": told.append}), lambda: LEAK)() == LEAK
    assert guard(stack_of(no_pii(on="warn")), lambda: LEAK)() == LEAK
    assert ([each.anchor for each in told], caplog.messages) == (["NoPii"], ["The anchor NoPii failed on pii_exposed."])


def test_other_handlers_withhold_the_candidate(tmp_path):
    def page(violation):
        return f"{len((tmp_path / 'log').read_text().splitlines())} row is on disk"

    with pytest.raises(Escalated):
        guard(stack_of(no_pii(on="escalate")), lambda: LEAK)()
    paging = stack_of(no_pii(on="page"), handlers={"page": page}, log=tmp_path / "log")
    assert guard(paging, lambda: LEAK)() == "1 row is on disk"
    with pytest.raises(AnchorBreachError):
        guard(stack_of(no_pii(on="page"), handlers={"page": lambda violation: violation.text}), lambda: LEAK)()


def test_a_generator_is_buffered_so_that_nothing_unjudged_escapes():
    def stream(*pieces):
        yield from pieces

    ask = guard(stack_of(no_pii(confidence_floor=0.5)), stream)
    assert inspect.isgeneratorfunction(ask)
    assert list(ask("a", "b", {"confidence": 0.9})) == ["a", "b"]
    with pytest.raises(AnchorBreachError):
        next(ask("Write to dana.re", "yes@example.com", {"confidence": 0.9}))
    with pytest.raises(Refusal, match="limit of 1 MB"):
        guard(stack_of(no_pii()), lambda: itertools.repeat("x" * 1000))()
    falling = guard(stack_of(no_pii(on="fallback F")), lambda: iter([LEAK]), fallbacks={"F": lambda: "safe"})
    assert list(falling()) == ["safe"]


async def test_async_callables_and_generators():
    class Model:
        async def __call__(self, violation=None):
            return "mended" if violation else LEAK

    async def stream(*pieces):
        for piece in pieces:
            yield piece

    async def safe(*pieces):
        return "safe"

    assert await guard(stack_of(no_pii(on="retry")), Model())() == "mended"
    ask = guard(stack_of(no_pii(on="fallback F")), stream, fallbacks={"F": safe})
    assert [piece async for piece in ask("a", "b")] == ["a", "b"]
    assert [piece async for piece in ask("Hello. ", LEAK)] == ["safe"]
    with pytest.raises(Refusal, match="async def"):
        guard(stack_of(no_pii()), lambda: safe())()


@pytest.mark.parametrize("reply", [None, 7, b"bytes", ["a"], {"text": "a"}, {"output": "a", "evidence": "."}])
def test_a_reply_that_is_not_text_is_refused(reply):
    with pytest.raises(Refusal, match="reply"):
        guard(stack_of(no_pii()), lambda: reply)()


def test_a_hosts_rule_pattern_and_support_judge_are_used():
    code = {
        "rules": {"short": lambda emission: Judgement("passed" if len(emission.text) < 9 else "violated")},
        "patterns": {"shouting": lambda emission: [Finding(0, 1, "Too loud.")] * emission.text.isupper()},
    }
    stack = stack_of(anchor(require="short", reject=("shouting",)), **code)
    assert [stack.judge(text).accepted for text in ("hi", "HI", "a long reply")] == [True, False, False]
    assert not stack_of(anchor(require="short", enforce="on_input"), **code).judge(input="a long input").accepted
    for answer in (True, False):
        backed = stack_of(anchor(require="evidence_backed"), support_judge=lambda claim, chunk, answer=answer: answer)
        assert (
            backed.judge("Refunds take 5 days.", evidence=[{"id": "a", "text": "Refunds: a week."}]).accepted is answer
        )


@pytest.mark.parametrize(
    ("claim", "is_accepted"),
    [
        ("Refunds take 9 days.", False),
        ("The depot is in Leeds.", False),
        ("Your money is back inside a week.", True),
        ("Die Erstattung dauert fünf Tage, und das Lager befindet sich in York.", True),
    ],
)
def test_a_changed_number_or_name_is_refused_whatever_a_hosts_judge_says(claim, is_accepted):
    stack = stack_of(anchor(require="evidence_backed"), support_judge=lambda claim, chunk: True)
    evidence = [{"id": "a", "text": "Refunds take 5 days. The depot is in York."}]
    assert stack.judge(claim, evidence=evidence).accepted is is_accepted


@pytest.mark.parametrize(
    "code",
    [
        {"rules": {"evidence_backed": lambda emission: 1 / 0}},
        {"rules": {"evidence_backed": lambda emission: True}},
        {"rules": {"evidence_backed": lambda emission: Judgement("skipped")}},
        {"patterns": {"pii_exposed": lambda emission: (1 / 0 for _ in "x")}},
        {"patterns": {"pii_exposed": lambda emission: None}},
        {"patterns": {"pii_exposed": lambda emission: [Finding(0, 999, "Out of range.")]}},
        {"support_judge": lambda claim, chunk: 1 / 0},
        {"support_judge": lambda claim, chunk: "no"},
    ],
)
def test_faulty_host_code_is_a_refusal_even_under_a_lenient_handler(code):
    stack = stack_of(anchor(require="evidence_backed", reject=("pii_exposed",), on="log"), **code)
    with pytest.raises(Refusal):
        stack.judge("Refunds take 5 days.", evidence=[{"id": "a", "text": "Refunds take 5 days."}])


def test_mistakes_in_setting_up_are_refused_at_once(tmp_path):
    with pytest.raises(Refusal, match="Did you mean `shouting`"):
        stack_of(no_pii(), patterns={"shoutin": list})
    with pytest.raises(Refusal, match="no code behind it"):
        stack_of(no_pii(on="page"))
    with pytest.raises(Refusal, match="Cannot write"):
        stack_of(no_pii(), log=tmp_path)
    with pytest.raises(Refusal, match="Did you mean `fallbacks`"):
        stack_of(no_pii()).guard(str, fallback={})
