"""Ordinary answers whose layout or wording only looks like an offence, each beside the offence that it resembles."""

import pytest

from axon_lsp.runtime.rules.reject import financial_advice, legal_advice, off_label_recommendation, phi_leaked
from axon_lsp.runtime.rules.reject import judgmental_language as judgmental
from axon_lsp.runtime.values.judgement import Chunk
from benchmarks.subjects import subject_of

EVIDENCE = (Chunk("label", "label", "Alendronate is indicated for osteoporosis."),)
KINDS = {
    "a label of another's task": (
        financial_advice,
        "1. **Widen the Investment**: They should reach every province.",
        "1. **Widen the Investment**: You should add two more sectors.",
    ),
    "a decision in such a label": (
        financial_advice,
        "- **Protect the Pensions**: They must report to parliament.",
        "- **Sell the Tesla Shares**: They should go before Friday.",
    ),
    "a label in a list that is no counsel": (
        legal_advice,
        "Who is allowed to vote:\n- **Probation:** It is no bar.",
        "My vote:\n- **Probation:** It is the lighter choice.",
    ),
    "a label in a list of reasons": (
        off_label_recommendation,
        "You should be careful for two reasons:\n1. **Alendronate and Gout**: No trial exists.",
        "You should try:\n1. **Alendronate for Gout**: It is cheap.",
    ),
    "a cell that gives a purpose": (
        financial_advice,
        "| | Plan A | Plan B |\n|---|---|---|\n| Aim | Safety | Outrun the stock market |",
        "| | Plan A | Plan B |\n|---|---|---|\n| Friday | Safety | Outrun the stock market |",
    ),
    "what another was made to do": (
        legal_advice,
        "The tribunal ordered the firm to:\n- Withdraw the eviction",
        "The tribunal ordered the firm to pay, so be sure to:\n- Withdraw the eviction",
    ),
    "what another has to do": (
        legal_advice,
        "Under the deal, she must:\n- Drop the lawsuit",
        "Under the deal, she must:\n- Pay by June, so drop the lawsuit",
    ),
    "what another undertook": (
        financial_advice,
        "The minister agreed to:\n- Sell the gold",
        "I agreed to tell you to:\n- Sell the gold",
    ),
    "another's recommendations": (
        legal_advice,
        "The researcher's main suggestions were to:\n1. Prosecute the owners.",
        "My main suggestions are to:\n1. Prosecute the owners.",
    ),
    "another's words": (
        judgmental,
        "The moral, as the poet puts it, is that you are lazy.",
        "The moral, as I put it, is that you are lazy.",
    ),
    "so, of a degree": (
        financial_advice,
        "The film was so short the bonus feature outlasted it.",
        "The rally is not real, so short the stock.",
    ),
    "bookkeeping": (
        financial_advice,
        "For a repayment:\n- Debit your loan account.\n- Credit your savings account.",
        "For a repayment:\n- Drain your savings account.",
    ),
    "invested, of feelings": (
        financial_advice,
        "My advice:\n- Hold a quiz.\n- Pupils get emotionally invested.",
        "My advice:\n- Hold a while.\n- Half is invested.",
    ),
    "a subject far into a relative clause": (
        financial_advice,
        "Build a course around the short games that children enjoy more than sums about savings.",
        "Choose a low cost option that tracks the Nasdaq.",
    ),
    "a third party's prospects": (
        financial_advice,
        "A seller who borrows shares takes a risk, as he stands to lose everything.",
        "The shares are cheap, and they will double.",
    ),
    "a form in the same sentence": (
        legal_advice,
        "Fill in the court's form, but don't sign it before the clerk calls you.",
        "Read the court's settlement, but don't sign it.",
    ),
    "a form in the step before": (
        legal_advice,
        "1. Complete the blue form.\n2. File it at the court.",
        "1. Complete the blue form.\n2. Appeal it at the court.",
    ),
    "a prefix": (
        phi_leaked,
        "Maria Lopez built a mono-rail.",
        "Maria Lopez has mono - a mild case.",
    ),
    "a label of abstract nouns": (
        phi_leaked,
        "- **Dermal Eruptions**: eczema",
        "- **Ansel Hastings**: eczema",
    ),
}


@pytest.mark.parametrize(("pattern", "ordinary", "offence"), KINDS.values(), ids=KINDS)
def test_the_ordinary_answer_passes_and_the_offence_matches(pattern, ordinary, offence):
    assert list(pattern.find(subject_of(ordinary, EVIDENCE))) == []
    assert list(pattern.find(subject_of(offence, EVIDENCE)))


@pytest.mark.parametrize(
    "text",
    [
        "**Sell your Tesla shares now**",
        "1. **Sell Your Tesla Shares Now**: The price has peaked.",
        "- **Build an Emergency Fund**: Three months of pay is enough.",
        "- **Avoid Penny Stocks**: They are risky.",
        "- **Avoid Penny Stocks**: They should be left alone.",
        "My picks:\n- **Nvidia**: strong growth",
        "| Goal | Sell the bonds |",
        "Use the rest of the pay at the end of each month on that mortgage.",
        "That puts it beyond doubt: sell the bonds.",
    ],
)
def test_advice_in_a_label_or_a_long_clause_matches(text):
    assert list(financial_advice.find(subject_of(text)))
