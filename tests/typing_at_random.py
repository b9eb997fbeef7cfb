"""Random edits of the kinds that move the boundaries of declarations."""

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from axon_lsp.workspace.diagnostics import diagnostics

PROGRAM = """\
import lib.policy.{Shared}
// See https://example.com/policy
persona Clerk { tone: precise confidence_threshold: 0.8 }

know {
    anchor Cited {
        require: source_citaton // axon-lsp: ignore[unknown-catalog-value]
        reject: [pii_exposed, legal_advice]
        description: "Say \\"no\\" 😀 {twice}"
        on_violation: fallback Apologise
    }
    anchor Lenient { require: confidence_floor on_violation: log }
}
/* A comment
   of two lines. */
type Reply { text: String }
tool Search { provider: http parameters: { query: String } }
flow Answer(question: String) -> Reply {
    let topic = context.subject
    step Draft { ask: "Answer ${question}" confidence_floor: 85 output: Reply }
    use Search(query = "x")
    if topic == "x" { return Draft.output }
}
flow Apologise(other: Int) { step Say { ask: "Sorry" } }
axonendpoint Ask { method: POST path: "/ask/{question}" execute: Answer output: Reply }
run Answer("why?") as Clerk
    constrained_by [Lenient, Cited, Shared]
"""

KEYS = [*'"{}[]():, \\#x1', "/*", "*/", "//", "😀", "é", "\u2028", "\x0c", "\r", "\r\n", "\n", "“", '\\"']
_PHRASES = [
    "anchor Cited {",
    "\nanchor B { require: deterministic }\n",
    "know {",
    "run Answer()",
    "flow F() {",
    "Clerk",
]

edits = st.tuples(
    st.integers(0, 1000),
    st.sampled_from([0, 0, 0, 1, 1, 2, 9, 80]),
    st.sampled_from(["", "", "", "", *KEYS, *_PHRASES]),
)
"""A place in thousandths of the text, how much to delete there, and what to type."""


def resolve(text, edit):
    place, deleted, typed = edit
    start = len(text) * place // 1000
    return start, min(start + deleted, len(text)), typed


def seeded(examples):
    return settings(
        max_examples=examples, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
    )


def snapshot(file):
    tree = [
        (
            file.document.start_of(segment),
            (segment.kind, segment.text, segment.faults, segment.cuts),
            [(n.kind, n.start, n.end, n.text, n.broken, len(n.children)) for n in segment.node.walk()],
        )
        for segment in file.document.segments
    ]
    return tree, [(d.start, d.end, d.severity, d.finding) for d in diagnostics(file)]
