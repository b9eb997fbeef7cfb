"""Each program has errors of one code on exactly the parts marked «like this», and no others."""

import re

import pytest

from axon_lsp.workspace.diagnostics import diagnostics
from tests.marked import errors, found, messages, open_text, summary, write_files

STORE = "axonstore Rooms { schema { id: Int primary_key floor: Int not_null default 1 name: Text } }\n"
CARD = "type Card compliance [PCI_DSS] { number: Text } type Order { cards: List<Card> next: Order? }\n"
TOOL = "tool Rate { parameters: { city: String, scale: Float, note: String? } }\n"
LOG = "effect Log { Note(line: Text) }\n"
LINK = """session Talk { us: [send A, receive B, receive C] them: [receive A, send B, send C] }
upstream Link { transport: websocket protocol: Talk resolve: link.url secret: link.key """
POOL = "resource Pool { kind: postgres endpoint: db.main "
DOCX = "document Brief { target: docx "
CRM = "deliver Sync { target: crm secret: crm_key "
SMS = 'notify Page { channel: sms window: 4h effects: <web> template: "${who}" '
SCRUB = """type Zip identifier geography { code: Text } type Tally { zip: Zip }
attest Ok { for: Tally basis: expert_determination by: "Office" on: "2026-01-15" }
"""


def endpoint(fields, flow="() { }"):
    return f"flow Serve{flow}\naxonendpoint Api {{ execute: Serve public: true {fields} }}"


def session(first, second):
    return f"session Talk {{ a: [{first}] b: [{second}] }}\n"


def condition(text):
    return f"flow F(n: Int, t: Text, ok: Bool, rows: List<Row>) {{ if {text} {{ }} }}"


def stored(statement):
    schema = "axonstore Log { schema { id: Uuid count: Int share: Float seen: Bool body: Json note: Text } }"
    return f"{schema}\nflow F(n: Int, t: String, ok: Bool, ids: List<String>) {{ {statement} }}"


CASES = {
    "condition-types": [
        *map(condition, ("rows.length «>=» t", "n + 1 «==» ok", "t «*» 2 > 1", "n «and» ok", "«not» n", "«-»t < 0")),
        *map(condition, ("t.«contains»", "rows.«length»(1) > 0", "n.«is_empty»", 'ok and (n «==» "1")')),
        *map(condition, ("n == t", '(t > 1) or n == "a" or t', "rows.length >= n and not ok", "t.as_int + n > 2 * 3")),
        *map(condition, ('t.contains("a",) or rows[n].size * 2 > other', 't + "a" == t', "not not (n /* c */ > -1)")),
        "flow F(t: Text) { let t = 1 if t + 1 > 2 { } let x = t.contains }",
    ],
    "store-values": [
        stored('persist Log { id: «"${ok}"» body: «2.5» count: «1.5» seen: «1» }'),
        stored('persist Log { id: "${t}" body: "${t}" count: "${n}" share: 1 seen: true note: "n is ${n}" }'),
        stored('retrieve Log { where: «"id = ${ids}"» }'),
        stored("purge Log { where: «\"note = 'a' and seen = 3\"» }"),
        stored("retrieve Log { where: \"note = 'seen = 3' and count >= ${n} and body.age > 3 and seen = true\" }"),
        stored('mutate Log { where: «"share = \'high\'"» count: «"many"» id: "abc" seen: "true" share: "1.5" }'),
        stored('retrieve Log { order_by: «"count downwards"» limit: «-1» }'),
        stored('retrieve Log { order_by: "count DESC, id" limit: "${n}" }'),
    ],
    "unguarded-endpoint": [
        "flow F() { } axpoint «Api» { execute: F public: false }",
        "flow F() { } axonendpoint Api { execute: F compliance: [SOC2] }",
        'axonendpoint Api { path: "/" }',
    ],
    "endpoint-parameters": [
        endpoint('path: "/rooms"', "(id: Text) { }"),
        endpoint('path: "/{id}"', "(id: Text, page: Int?) { }"),
        endpoint('path: «"/{id}"»', "(id: Int) { }"),
        endpoint('path: "/{id}" query: { id: «Text» }', "(id: Text) { }"),
        endpoint("body: «Missing»", "(id: Text) { }"),
        "type Ask { ids: [Int] }" + endpoint("body: Ask", "(ids: List<Int>) { }"),
        "type Ask { ids: [Text] }" + endpoint("body: «Ask»", "(ids: List<Int>) { }"),
    ],
    "missing-envelope": [
        endpoint("output: «List<Room>»"),
        endpoint("output: «Stream<Token>» transport: json"),
        endpoint("output: Any"),
        endpoint("output: Stream<Token> transport: sse(openai)"),
    ],
    "output-cardinality": [
        endpoint("output: FlowEnvelope<«[Room]»>", "() { step S { output: Room } }"),
        endpoint("output: «Stream<Room>» transport: sse", "() { for x in xs { } }"),
        endpoint("output: FlowEnvelope<«Room»>", "() { if a { for x in xs { } } else -> step S { output: Room } }"),
        endpoint("output: FlowEnvelope<Any>", "() { if a { for x in xs { } } else -> step S { output: Room } }"),
        endpoint("output: FlowEnvelope<Room>", "() { for x in xs { } return x }"),
        endpoint("output: FlowEnvelope<Room>", "() { step S { output: Any } }"),
    ],
    "uncovered-compliance": [
        CARD + "channel «Orders» { message: Channel<Order> }",
        CARD + "tool Pay { parameters: { order: Order } shield: «Absent» }",
        CARD + "shield Till { scan: [bias] }" + endpoint("body: Order compliance: [PCI_DSS] shield: «Till»"),
        CARD + "component «Chip» { renders: Card } component Summary { renders: Order }",
    ],
    "resource-holders": [
        POOL + "lifetime: «linear» }",
        POOL + "lifetime: linear } lease Turn { resource: Pool duration: 1h }",
        POOL + "lifetime: linear } tool Query { resource: Pool }",
        POOL + "} tool Query { resource: Pool } manifest Site { resources: [Pool] }",
    ],
    "session-duality": [
        "session «Talk» { a: [end] }",
        "session Talk { a: [end] «a»: [end] }",
        session("send A, end", "receive A"),
        session("send A, loop", "receive A, receive A, loop"),
        session("loop, send A", "loop, send B"),
        session("send A", "«send» A"),
        session("send A, loop", "receive A, «end»"),
        session("select { x: [end], y: [end] }", "branch { y: [end], x: [end] }"),
        session("select { x: [end] }", "branch { «z»: [end] }"),
        session("select { x: [send A] }", "branch { x: [receive «B»] }"),
    ],
    "malformed-protocol": [
        session("«select» { }", "«branch» { }"),
        session(*(f"interrupt {{ }} on Dtmf as c resumable {{ «{verb}» A }}" for verb in ("send", "receive"))),
    ],
    "credit-exhausted": [
        session("send A, loop", "receive A, loop") + "socket S { protocol: Talk backpressure: credit(«9») }",
        session("send A, receive B, loop", "receive A, send B, loop")
        + "socket S { protocol: Talk backpressure: credit(1) }",
    ],
    "wire-map": [
        LINK + "auth: signed_url role: «we» }",
        LINK + "auth: signed_url role: us map: [send A as json, receive B as binary, receive C as «binary»] }",
        LINK + 'auth: signed_url role: us map: [send A as json «when» "x", receive B as json, receive C as json] }',
        LINK + "auth: signed_url role: us map: [send A as json, receive B as json, receive «D» as json] }",
        "upstream Ears from DeepgramSTT@v1 { secret: ears.key }",
    ],
    "topology-edges": [
        session("receive A", "send A")
        + "fabric X { } fabric Y { } topology T { nodes: [X, Y] «edges»: [X -> Y : Talk, Y -> X : Talk] }",
        session("send A", "receive A")
        + "fabric X { } fabric Y { } topology T { nodes: [X, Y] edges: [X -> Y : Talk, Y -> X : Talk] }"
        + "topology U { nodes: [X] edges: [X -> «X» : Talk] }",
    ],
    "tool-arguments": [
        TOOL + "flow F(c: String) { use Rate(city = c, scale = 2) use Rate on c }",
        TOOL + 'flow F() { use «Rate»(city = "Oslo") }',
        TOOL + 'flow F() { use Rate(city = "a", scale = «true», «city» = "b") }',
        TOOL + "flow F(n: Int) { use Rate(city = «n», scale = n) }",
        TOOL + 'flow F(n: Int) { let n = "Oslo" use Rate(city = n, scale = 1.5) }',
        TOOL + "flow F() { step S { output: Int } use Rate(city = «S.output», scale = S.other) }",
        TOOL + "flow F() { step S { use_tool Rate with «cty»: a, scale: b } }",
        "tool Free { } flow F() { use Free(any = 1) }",
    ],
    "effect-row": [
        "tool T { effects: <«sensitive:health»> }",
        "tool T { effects: <legal:HIPAA.164_502, «ots:backend:ffmpeg»> }",
        "tool T { effects: <ots:transform:mulaw8:pcm16, «ots:fast», io:disk> }",
        "tool T { effects: <ingest:inferred, «epistemic:know»> }",
        'extension X { category: effects members: ["risk:high"] } tool T { effects: <risk:high> }',
        CRM + "«effects»: <io> add_note { key: id } }",
    ],
    "unknown-catalog-value": [
        "tool T { effects: <«netwrk», stream:«drop_odest»> }",
        "tool T { } budget B { rate: 5 per «week» on Tool(T) }",
    ],
    "scraper-setup": [
        "tool T { provider: http «scrape»: { engine: browser } }",
        "tool T { provider: scrape_dom «effects»: <web, «network»> scrape: { adaptive: true } }",
        "tool T { provider: scrape_http effects: <web, network> scrape: { «max_pages»: 3 «render_wait»: 2s } }",
    ],
    "remote-command": [
        session("end", "end") + "socket S { protocol: Talk } tool «T» { provider: bash target: S risk: «destructive» }",
    ],
    "ungranted-capability": [
        'axonstore S { capability: "rooms.read" } flow F() { retrieve S } axonendpoint E { execute: «F» public: true }',
        "tool T { requires: [a.b] }",
        "tool T { requires: [a.b] } flow F() { par { use T } }",
        "tool T { requires: [a.b, «a.c»] } flow F() { if x { use T } } daemon D { requires: [a.b] }",
    ],
    "missing-effect": ["flow F(x: «Untrusted<Text>») -> «Stream<Token>» { }"],
    "effect-operations": [
        "effect «Idle» { }",
        LOG + "flow F() { handle Log { «Note»() -> { resume() } } in { perform Log.«Nte»(x) } }",
        LOG + "effect Echo { Note(line: Text) } flow F() { perform «Note»(x) perform Echo.Note(x) }",
    ],
    "misplaced-statement": [
        LOG + "flow F() { handle Log { Note(x) -> { if x { forward Note(x) } } } in { «resume»() } }",
        "flow F() { quant { if x { yield x } } }",
    ],
    "invalid-binding": [
        "flow F() { let x = «x.y» let y = -y let z = z + 1 let w = w.length let «List» = 1 }",
        "flow F() { let a = 2 grad «a» grad «b» let b = a * a grad b }",
    ],
    "invalid-statement": ['pix P { source: "a" } flow F() { «drill» P query: q drill P subtree: "x" query: q }'],
    "channel-use": [
        "shield S { sign: hmac_sha256 } channel C { message: Text } flow F() { publish «C» within S }",
        "channel A { message: Int } channel C { message: Channel<Text> } flow F(p: X) { emit C(«A») emit C(p) }",
    ],
    "store-columns": [
        STORE + 'flow F() { persist into «Rooms» { name: "a" } persist into Rooms { id: 1, name: S.output } }',
        STORE + "flow F() { mutate Rooms { where: \"name = 'a and b = c' AND «flor» > ${n}\" «nme»: x } }",
        STORE + 'flow F() { retrieve Rooms { where: "1 = 1" order_by: "name desc, floor" } }',
        "axonstore Rooms { } flow F() { persist into Rooms { any: 1 } }",
        STORE + "corpus C from axonstore { documents: Rooms(id, «0») relations: Rooms(id, id, name, «name») }",
        STORE + "corpus C from axonstore { documents: Rooms(id, name) relations: Rooms(floor, «name», name, «w») }",
    ],
    "dataspace-columns": ["dataspace D { column a: Int column «a»: Text } flow F() { focus D { select: [a, «b»] } }"],
    "json-shape": ["type T { a: Json<«Gone»> b: Json<T> c: Json } axonstore S { schema { d: Jsonb<«S»> } }"],
    "unstable-mandate": [
        'mandate M { constraint: "c" «stability» { D: 0.1 } }',
        'mandate M { constraint: "c" kp: 1.5 ki: 0.5 stability { L: «0.5» } }',
        'mandate M { constraint: "c" kp: 50 stability { D: 1 L: 0 } }',
    ],
    "missing-companion": [
        'agent A { goal: "g" max_iterations: 1 «step» S { } }',
        "axonstore S { «backend»: secrets }",
        'lambda L { ontology: "o" derivation: «inferred» }',
        "voice «V» { stt: DeepgramSTT@v1 }",
        "budget «B» { on_exhausted: block }",
    ],
    "conflicting-fields": [
        "axonstore S { backend: secrets class: crm «isolation»: serializable }",
        'cors C { allow_origins: [«"*"»] allow_credentials: true }',
        'synth S { target: "t" risk: high sandbox: wasm review: «none» }',
    ],
    "invalid-value": [
        'type T attest A { for: T basis: «safe_harbor» by: "b" on: "2026-01-15" }',
        "psyche P { dimensions: [mood] «safety»: [kind] }",
        'window W { timezone: "UTC" allow: [{ days: Mon..Fri }] exclude: [«"2026-02-29"», "2028-02-29"] }',
        SMS + 'to: «"+4700000000"» }',
        "upstream U from DeepgramSTT@v1 { auth: «header» }",
        "tool T { secret: a.key secret_partition: «who» parameters: { who: String? } }",
        'observable O { qubits: «3» term: 1 * "XZ" term: 1 * «"X"» term: 1 * «"AB"» }',
        'extension X { category: scan members: [«"bias"», "tone"] }',
    ],
    "out-of-range": [
        "credential C { ttl: «25h» grants: [a] } credential D { ttl: 1d grants: [a] }",
        'ledger L { source: "s" branching: «1» }',
        "tool T { } daemon D { budget { max: «0» per day on Tool(T) } }",
        "type T flow F() { step S { validate x against: T if confidence < «0» -> refine(max_attempts: 1) } }",
    ],
    "undefined-name": ["flow F() { quant(observable: «Gone») { use Unchecked } }"],
    "deployment-region": [
        'fabric A { provider: aws region: «"westeurope"» } fabric B { provider: own region: "attic" }',
        'fabric A { provider: gcp region: "us-east1" }'
        + ' manifest M { fabric: A region: "europe-west4" compliance: [GDPR] }',
        POOL + "within: A } fabric A { } fabric B { } manifest M { fabric: B resources: [«Pool»] }",
    ],
    "unsafe-cache": [
        "cache A { default: «true» } cache B { default: «true» }",
        "cache A { apply_to_effects: [pure, «network», «stream»] }",
        "cache A { } tool T { effects: <pure> cache: A } axonstore S { } flow F() { retrieve S { cache: «A» } }",
    ],
    "unsafe-query": [SMS + "to: secret(ops.phone) }" + endpoint("method: «query»"), endpoint("method: QUERY")],
    "invalid-schedule": [
        'daemon D { requires: [a] listen «"cron:61 * * * *"» { return 1 }'
        + ' listen "cron:0,30 9-17/2 * * 1-5" { return 1 } }',
        'daemon D { listen «"cron:* * * * *"» { return 1 } listen "bookings" }',
    ],
    "document-structure": [
        "document «Brief» { target: pptx }",
        DOCX + 'section { «table» { «colums»: ["a"] } «slide» { } } }',
        'document Book { target: xlsx sheet { name: "a" formula { cell: «"2B"» expr: "=1" } } }',
        CRM + 'effects: <web> «add_note» { body: "hello" } }',
    ],
    "unattributed-claim": [
        "believe { " + DOCX + "section { para { text: finding } } } }",
        CRM + "effects: <web> provenance: «cleared» add_note { key: id } }",
        SMS + "to: secret(ops.phone) provenance: «cleared» }",
    ],
    "unsound-declassification": [
        SCRUB
        + "shield S { declassifies: [GDPR] suppress: [ssn] } flow F() { declassify «SOX» from x -> «Tally» via S }",
        SCRUB
        + "shield S { declassifies: [GDPR] generalise: [geography] }"
        + "flow F() { declassify GDPR from x -> Tally via «S» }",
    ],
}


@pytest.mark.parametrize(("code", "marked"), [(code, marked) for code, cases in CASES.items() for marked in cases])
def test_errors_sit_on_the_marked_parts(code, marked):
    assert errors(re.sub("[«»]", "", marked)) == [(code, part) for part in re.findall("«(.*?)»", marked)]


def test_a_breach_where_the_compiler_does_not_look_is_a_warning():
    assert ("warning", "tool-arguments", "Rate") in found(TOOL + "flow F() { par { use Rate() } }")
    assert ("warning", "missing-effect", "Stream<Token>") in found("know { flow F() -> Stream<Token> { } }")


@pytest.mark.parametrize(
    "text",
    [
        "type Ask { id Text }" + endpoint("body: Ask", "(id: Text) { }"),
        "efect Log { Note(line: Text) } flow F() { handle Log { Note(x) -> { } } in { perform Note(x) } }",
        "tool T { } budget B { rate: 5 per }",
    ],
)
def test_a_syntax_error_sets_off_no_law(text):
    assert [code for code, _ in errors(text)] == ["syntax"]


def test_a_mismatched_role_is_told_what_to_write():
    assert messages(session("send Key, end", "end")) == [
        "`a` has `send Key` at this point, so `b` needs `receive Key`, not `end`."
    ]


def test_a_bare_output_is_offered_its_envelope():
    (diagnostic,) = [d for d in diagnostics(open_text(endpoint("output: [Room]"))[1]) if d.finding.fix]
    assert diagnostic.finding.fix.edits[0].text == "FlowEnvelope<[Room]>"


def test_laws_read_imported_declarations(tmp_path):
    write_files(tmp_path, {"lib.axon": CARD + POOL + "} tool Query { resource: Pool }"})
    text = "import lib.{Order, Pool}\nchannel Orders { message: Order }\naxonstore Rooms { resource: Pool }"
    assert summary(open_text(text, tmp_path / "main.axon")[1]) == [
        ("error", "uncovered-compliance", "Orders"),
        ("error", "resource-holders", "Pool"),
    ]


@pytest.mark.parametrize(
    ("text", "code", "place"),
    [
        (TOOL + "flow F(city: Text) { use Rate(city = city, scale = 1) }", "tool-arguments", "city"),
        (TOOL + "flow F(n: Int) { step S { use_tool Rate with city: n, scale: 1 } }", "tool-arguments", "n"),
        ("tool T { parameters: { a: Json } }\nflow F() { use T(a = 1) }", "tool-arguments", "1"),
        ('dataspace D { column a: "" }', "unknown-catalog-value", '""'),
        (
            "dataspace D { column a: Text } flow F() { aggregate D { compute: [sum(a), max(a)] } }",
            "dataspace-columns",
            "a",
        ),
        ("flow F() { ingest raw { format: csv limits { max_rows: -1 } } }", "syntax", "-1"),
        ('context C { now: "" }', "invalid-value", '""'),
        ("flow F() -> Stream { }", "missing-effect", "Stream"),
        ("flow F(a: Int) { if a { let b = a * a } grad b }", "invalid-binding", "b"),
        ("flow F() { quant(qubits: 0) { } }", "out-of-range", "0"),
        ("flow F() { quant(encoding: angel) { } }", "unknown-catalog-value", "angel"),
        ('axonendpoint E { method: "" }', "unknown-catalog-value", '""'),
        ("channel C { message: T qos: often qos: at_most_once }", "unknown-catalog-value", "often"),
        ('shield S { scan: [""] }', "unknown-catalog-value", '""'),
        ('axonstore S { capability: "" }', "invalid-value", '""'),
        (CARD + 'channel Feed { message: Card shield: "" }', "uncovered-compliance", "Feed"),
        (
            "shield S { declassifies: [HIPAA] suppress: [name] }\nflow F() { declassify HIPAA from a -> F via S }",
            "unsound-declassification",
            "F",
        ),
    ],
)
def test_what_the_compiler_refuses_though_it_looks_harmless(text, code, place):
    assert errors(text) == [(code, place)]


def test_the_documents_of_a_corpus_are_labels():
    program = 'type Sheet { }\npix Handbook { source: "a.pdf" }\ncorpus C { documents: [Sheet, Handbook, Undeclared] }'
    assert found(program) == []
    assert messages(program.replace("Undeclared", "Handbok")) == [
        "No pix `Handbok` is declared. Did you mean `Handbook`?"
    ]
