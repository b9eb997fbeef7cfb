"""What a guard takes for a call's input, and what a reply may not change."""

from collections import deque, namedtuple
from dataclasses import dataclass
from types import SimpleNamespace

import attrs
import pydantic
import pytest

from axon_lsp.runtime import AnchorBreachError, Refusal
from tests.runtime.programs import LEAK, anchor, no_pii
from tests.runtime.test_guard import guard, stack_of


@dataclass(slots=True)
class Ticket:
    body: object


@attrs.define
class Note:
    body: object


class Message(pydantic.BaseModel):
    body: object = pydantic.Field(exclude=True)


HOLDERS = {
    "dataclass": Ticket,
    "attrs": Note,
    "pydantic": lambda text: Message(body=text),
    "named tuple": namedtuple("Pair", "body"),
    "namespace": lambda text: SimpleNamespace(body=text),
    "set": lambda text: {text},
    "deque": lambda text: deque([text]),
    "bytes": str.encode,
    "key": lambda text: {text: None},
    "nested": lambda text: [{"ticket": Ticket(frozenset([text.encode()]))}],
}


@pytest.fixture
def ask():
    return guard(stack_of(no_pii(enforce="on_input")), lambda *args, **kwargs: "ok")


@pytest.mark.parametrize("hold", HOLDERS.values(), ids=HOLDERS)
def test_input_is_read_in_whatever_holds_it(ask, hold):
    assert ask(hold("Where is my order?")) == "ok"
    with pytest.raises(AnchorBreachError):
        ask(ticket=hold(LEAK))


@pytest.mark.parametrize("argument", [4111111111111111, {"ssn": 536904399}])
def test_a_number_is_input(ask, argument):
    with pytest.raises(AnchorBreachError):
        ask(argument)


@pytest.mark.parametrize("argument", [object(), iter([LEAK]), LEAK.encode("utf-16-le"), b"\xff\xd8"], ids=type)
def test_what_cannot_be_read_is_refused_unless_the_context_gives_the_input(ask, argument):
    with pytest.raises(Refusal, match="cannot be read"):
        ask(argument)
    gate = stack_of(no_pii(enforce="on_input"))
    assert gate.guard(lambda _: "ok", context=lambda _: {"input": "Hi", "accesses": []})(argument) == "ok"
    assert guard(stack_of(no_pii()), lambda _: "ok")(argument) == "ok"


def test_a_reply_cannot_empty_or_replace_the_hosts_accesses():
    for claimed in ([], [{"resource": "orders", "legal_basis": "GDPR.Art6.Contract"}]):
        ask = stack_of(no_pii()).guard(
            lambda claimed=claimed: {"output": "ok", "accesses": claimed},
            context=lambda: {"accesses": [{"resource": "orders"}]},
        )
        with pytest.raises(AnchorBreachError, match="legal_basis_present"):
            ask()


def test_a_reply_cannot_bring_its_own_evidence_in_place_of_the_hosts():
    claim = "Refunds take 90 days."
    ask = stack_of(anchor(require="evidence_backed")).guard(
        lambda: {"output": claim, "evidence": [{"id": "own", "text": claim}]},
        context=lambda: {"evidence": [{"id": "faq", "text": "Refunds take 5 days."}]},
    )
    with pytest.raises(AnchorBreachError):
        ask()


def test_a_keyword_says_what_a_bare_value_is(ask):
    assert ask(order="Xk9#mPq2vL") == "ok"
    with pytest.raises(AnchorBreachError):
        ask(password="Xk9#mPq2vL")
