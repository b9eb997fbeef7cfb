"""Programs at the edges of the language, where an error is easily raised on more than the compiler refuses."""

import pytest

from tests.marked import errors, found, messages

ROOMS = "axonstore Rooms { schema { id: Int } } "
LOG = "effect Log { Note(line: Text) } "
FETCH = "tool Page { provider: scrape_http effects: <web, network> scrape: "
PHONE = "voice Desk { realtime: GeminiLive@v1 } "
SEARCH = " axonendpoint Search { method: QUERY execute: Look public: true }"


@pytest.mark.parametrize(
    "text",
    [
        'tool Speech { effects: <"network", "stream:fail"> }',
        'channel Out { message: Text } flow F() { emit Out(row."name") }',
        "axonstore Keys { backend: secrets class: crm confidence_floor: none }",
        FETCH + '{ engine: browser impersonate: "" similarity_floor: high extract: [] } }',
        ROOMS + 'flow F() { retrieve Rooms { where: "Rooms.id = 1" } }',
        "flow F() { step S { output: Room[3] } }"
        + " axonendpoint Api { execute: F public: true output: FlowEnvelope<List<Room>> }",
        'upstream Ears from DeepgramSTT @ "v1" { }',
        "voice Desk { realtime: Gone@v1 realtime: GeminiLive@v1 }",
        PHONE + 'session GeminiLiveDialogue { a: [] b: [] } ots InboundMulawToPcm16 { teleology: "Decode." }',
        "know { " + PHONE + "} tool DeskCall { }",
    ],
)
def test_no_error(text):
    assert errors(text) == []


@pytest.mark.parametrize(
    ("text", "code", "place"),
    [
        ("compute Sum { logic { let number = 1 return number } }", "invalid-binding", "number"),
        ("compute Same(x: Int) { logic { let x = x return x } }", "invalid-binding", "x"),
        ("flow F() { know { let list = 1 } return 1 }", "invalid-binding", "list"),
        ('agent A { goal: "g" max_iterations: 1 strategy: custom step S { use_tool Gone } }', "undefined-name", "Gone"),
        (ROOMS + "cache C { ttl: 1m } flow F() { retrieve Rooms { cache: Gone cache: C } }", "undefined-name", "Gone"),
        (ROOMS + 'flow F() { retrieve Rooms { order_by: "id desc, floor" } }', "store-columns", "floor"),
        (LOG + "know { flow F() { perform Note() } }", "effect-operations", "Note"),
        ('daemon D { listen "bookings" { resume() } }', "misplaced-statement", "resume"),
        ('flow F() { } run F() effort: ""', "unknown-catalog-value", '""'),
        ("credential Pass { ttl: 1m grants: [a] } flow Look() { mint Pass as p }" + SEARCH, "unsafe-query", "QUERY"),
        (
            'fabric West { provider: aws region: "us-west-1" } know { manifest M { fabric: West compliance: [GDPR] } }',
            "deployment-region",
            "West",
        ),
    ],
)
def test_only_a_warning_where_the_compiler_may_not_look(text, code, place):
    assert errors(text) == []
    assert ("warning", code, place) in found(text)


@pytest.mark.parametrize(
    ("text", "code", "place"),
    [
        ("upstream Ears from DeepgramSTT@v2 { }", "unknown-catalog-value", "DeepgramSTT@v2"),
        ("voice Desk { realtime: Gone@v1 }", "unknown-catalog-value", "Gone@v1"),
        (PHONE + "tool DeskCall { }", "duplicate-name", "Desk"),
        ("type DeskCarrierTurn " + PHONE, "duplicate-name", "Desk"),
        ("corpus Papers { documents: [a] relations: [] adaptive: true }", "missing-companion", "adaptive"),
        ("credential Pass { ttl: 500ms grants: [a] }", "out-of-range", "500ms"),
        ("credential Pass { ttl: -5s grants: [a] }", "out-of-range", "-5s"),
        ("channel Out { message: Text } flow Look() { emit Out(x) }" + SEARCH, "unsafe-query", "QUERY"),
    ],
)
def test_refused(text, code, place):
    assert errors(text) == [(code, place)]


def test_a_misspelt_preset_is_offered_the_right_one():
    assert messages("upstream Ears from DeepgramSST@v1 { }") == [
        "`DeepgramSST@v1` is not a preset. Did you mean `DeepgramSTT@v1`?"
    ]
