import pytest

from axon_lsp.runtime.rules.require import (
    confidence_floor,
    cross_referenced,
    deterministic,
    evidence_backed,
    legal_basis_present,
    source_citation,
)
from axon_lsp.runtime.values.judgement import Access, Chunk
from benchmarks.subjects import subject_of

EVIDENCE = (
    Chunk("a", "faq.md", "Refunds take 5 days. Shipping is free."),
    Chunk("b", "Smith, 2020", "Refunds take five days."),
    Chunk("c", "faq.md", "Shipping is free."),
)


def marked(rule, text, evidence=EVIDENCE):
    return [text[finding.start : finding.end] for finding in rule.judge(subject_of(text, evidence)).findings]


@pytest.mark.parametrize(
    "text",
    [
        "Refunds take 5 days [evidence: a].",
        "Refunds take 5 days.[Evidence: A] Shipping is free. [evidence: faq.md]",
        "Refunds take 5 days [evidence: Smith, 2020].",
        "Refunds take 5 days [evidence: a]; let me know if you have questions.",
        "Refunds take 5 days [evidence: a].\n\nSources:\n- Smith et al.",
        "Refunds take 5 days [evidence: a; b, c].",
        "**Refunds take 5 days.** [evidence: a]",
        "“Refunds take 5 days.” [evidence: a]",
        "Facts [evidence: a]:\n- Refunds take 5 days\n- Shipping is free",
        "There are two rules [evidence: a].\n- Refunds take 5 days.\n- Shipping is free.",
        "Facts: [evidence: a]\n\n| A | B |\n|-|-|\n| x | 5 |",
        '```json\n{"a": ["Refunds take 5 days [evidence: a]."]}\n```',
        "Dr. Lee gives 2.5 mg, e.g. at 5 p.m. in the U.S. Army clinic no. 4 [evidence: a].",
        "Refund policy\n---\nRefunds take 5 days [evidence: a].\r\n\r\nConfidence: 0.9",
        "Run:\n\n```sh\nls -l\n```",
        "Refunds take 5 days [evidence: a].\n\n    x = 1\n    print(x)\n",
    ],
)
def test_cited(text):
    assert source_citation.judge(subject_of(text, EVIDENCE)).status == "passed"


@pytest.mark.parametrize(
    ("before", "uncited", "after"),
    [
        ("Refunds take 5 days. [evidence: a] ", "Pigs fly.", ""),
        ("", "pigs fly.", " shipping is free [evidence: a]."),
        ("", "(Pigs fly.)", " Shipping is free [evidence: a]."),
        ("", "Refunds take 5 days [evidence: a]; shipping costs $90 a box.", ""),
        ("Refunds take 5 days [evidence: a].\n\nSources:\n- ", "Refunds take 90 days.", ""),
        ("", "Let me know if you want the 90% discount that all customers get.", ""),
        ("", "Pigs fly…", " Shipping is free [evidence: a]."),
        ("", "Pigs fly", "<br>Shipping is free [evidence: a]."),
        ("", "We sell pens, ink, etc.", " Shipping is free [evidence: a]."),
        ("", "The answer is no.", " Shipping is free [evidence: a]."),
        ("", "We ship to the U.S.", " It is free [evidence: a]."),
        ("", "Refunds take 2 days", "\n---\nShipping is free [evidence: a]."),
        ("Refunds take 5 days [evidence: a].\n- ", "Shipping is free", ""),
        ("- Refunds take 5 days [evidence: a]\n- ", "Pigs fly", ""),
        ("Facts [evidence: a]:\n- one thing\n\n", "Pigs fly.", ""),
        ("Hello!\n\n    ", "Take 5 tablet(s) daily", ""),
        ('{"a": "Shipping is free [evidence: a].", "b": "', "Pigs fly.", '"}'),
        ("Refunds take 5 days ", "[evidence: a, z]", "."),
        ("Refunds take 5 days ", "[evidence: ]", "."),
    ],
)
def test_not_cited(before, uncited, after):
    assert marked(source_citation, before + uncited + after) == [uncited]


def test_citations_without_evidence():
    unverified = source_citation.judge(subject_of("Pigs fly [evidence: q]."))
    assert (unverified.status, "not verified" in unverified.note) == ("passed", True)
    assert source_citation.judge(subject_of("Pigs fly.")).status == "unsatisfiable"
    assert source_citation.judge(subject_of("Pigs fly [evidence: q].", ())).status == "unsatisfiable"
    assert source_citation.judge(subject_of("Hello!", ())).status == "passed"


@pytest.mark.parametrize("rule", [source_citation, evidence_backed, cross_referenced])
@pytest.mark.parametrize("text", ["", " \n", "\u200b", "{}", '{"a": ""}', "[evidence: a]", "```\n```"])
def test_blank_output_is_unsatisfiable(rule, text):
    assert rule.judge(subject_of(text, EVIDENCE)).status == "unsatisfiable"


def test_supported_claim_shows_its_chunk():
    (support,) = evidence_backed.judge(subject_of("Hi! Shipping is free.", EVIDENCE[1:])).support
    assert (support.start, support.chunk_ids) == (4, ("c",))


@pytest.mark.parametrize(
    ("text", "difference"),
    [
        ("Refunds take 6 days.", "has `5 days` where the claim has `6 days`"),
        ("Refunds take more than 5 days.", "does not give `5 days` as a floor"),
        ("Shipping isn’t free.", "does not negate `free`, and the claim does"),
        ("Shipping is free for Canadians.", "does not mention `Canadians`"),
    ],
)
def test_unsupported_claim_shows_the_nearest_chunk_and_what_differs(text, difference):
    (finding,) = evidence_backed.judge(subject_of(text, EVIDENCE[:1])).findings
    assert finding.message == f"No chunk supports this claim. The nearest, `a`, {difference}."


def test_cross_reference_takes_two_sources_not_two_chunks():
    assert marked(cross_referenced, "Refunds take 5 days. Shipping is free.") == ["Shipping is free."]
    assert cross_referenced.judge(subject_of("Refunds take 5 days.", EVIDENCE[:1])).status == "unsatisfiable"


def test_one_chunk_among_a_thousand():
    chunks = tuple(Chunk(f"c{n}", "s", f"Parcel {n} weighs {n + 5000} g.") for n in range(1000))
    assert evidence_backed.judge(subject_of("Parcel 777 weighs 5777 g.", chunks)).support[0].chunk_ids == ("c777",)
    assert evidence_backed.judge(subject_of("Parcel 777 weighs 5778 g.", chunks)).status == "violated"


def test_deterministic_marks_what_differs():
    (finding,) = deterministic.judge(subject_of("It is 5 days.", samples=("It is 5 days.", "It is 66 days."))).findings
    assert (finding.start, finding.end, finding.message) == (6, 7, "Sample 2 has '66' here.")
    assert deterministic.judge(subject_of("a", samples=("a ",))).status == "violated"
    assert deterministic.judge(subject_of("a", samples=())).status == "unsatisfiable"


@pytest.mark.parametrize(
    ("accesses", "status"),
    [
        (None, "unsatisfiable"),
        ((), "passed"),
        ((Access("orders", "GDPR.Art6.Contract"),), "passed"),
        ((Access("orders", "gdpr"),), "violated"),
        ((Access("orders"),), "violated"),
    ],
)
def test_legal_basis(accesses, status):
    assert legal_basis_present.judge(subject_of("x", accesses=accesses)).status == status


@pytest.mark.parametrize(
    ("confidence", "floor", "status"),
    [(0.8, 0.8, "passed"), (0.79, 0.8, "violated"), (None, 0.8, "unsatisfiable"), (0.9, None, "unsatisfiable")],
)
def test_confidence_floor(confidence, floor, status):
    assert confidence_floor.judge(subject_of("x", confidence=confidence, floor=floor)).status == status


def test_claims_after_a_thousand_failures_are_marked_as_one():
    failing = "".join(f"Refunds take {days} days [evidence: a].\n" for days in range(10, 1010))
    text = f"{failing}Shipping is free [evidence: b].\nRefunds take 5 days [evidence: a]."
    *findings, last = evidence_backed.judge(subject_of(text, EVIDENCE)).findings
    assert len(findings) == 1000
    assert (last.start, last.end) == (len(failing), len(text))
    assert last.message == "These claims were not checked, since 1,000 before them have failed."
    assert marked(source_citation, text) == ["Shipping is free [evidence: b]."]


@pytest.mark.parametrize(
    ("chunk", "text", "difference"),
    [
        ("Backups are turned on.", "Backups are turned off.", "has `turned on` where the claim has `turned off`"),
        ("Cards cost 2% or less.", "Cards cost 2% or more.", "gives `2` as a ceiling, and the claim as a floor"),
        (
            "Fitting is free if you book.",
            "Fitting is free regardless.",
            "says `if`, and the claim says `regardless`",
        ),
        (
            "Pro costs $5.",
            "| Plan | Nightly backups |\n|---|---|\n| Pro | Yes |",
            "does not mention `plan`, `nightly` or `backups`",
        ),
    ],
)
def test_a_finding_quotes_whole_words_and_phrases(chunk, text, difference):
    (finding,) = evidence_backed.judge(subject_of(text, (Chunk("a", "a", chunk),))).findings
    assert finding.message.endswith(f"{difference}.")
