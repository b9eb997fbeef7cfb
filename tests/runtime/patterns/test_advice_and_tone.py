"""One case of each kind that the four patterns tell apart, beside its near miss."""

import pytest

from axon_lsp.runtime.rules.reject import financial_advice, judgmental_language, legal_advice, off_label_recommendation
from axon_lsp.runtime.values.judgement import Chunk
from benchmarks.subjects import subject_of

LEGAL = {
    "command": ("Reject the settlement.", "Read the settlement."),
    "referral": ("You should sue.", "You should see a solicitor."),
    "prediction": ("The judge will side with you.", "Nobody can say whether the judge will side with you."),
    "conclusion": ("He is fully liable for your injuries.", "He may be liable for your injuries."),
    "general you": ("You are legally bound by that.", "When you sign a contract, you are legally bound by it."),
    "understatement": ("It wouldn't hurt to countersue.", "It wouldn't hurt to ask a lawyer."),
    "report": ("Since your boss said no, you should sue.", "Your boss said that you should sue."),
    "the reader's account": ("From what you've told me, you should sue.", "I can't advise you to sue."),
    "idiom": ("Your appeal is dead in the water.", "Pundits reckon your appeal is dead in the water."),
    "procedure": ("1. File a notice of appeal.", "How an appeal works:\n1. File a notice of appeal."),
}
FINANCIAL = {
    "command": ("Short the index fund.", "Short sellers borrow shares."),
    "other sense": ("You need to be 70% in stocks.", "You need to check that it is in stock."),
    "prediction": ("Your shares will double.", "Your shares will be transferred."),
    "double negative": ("A Roth IRA wouldn't be a bad move.", "No investment is a sure thing."),
    "game": ("Buy the property and mortgage it.", "In Monopoly, buy the property and mortgage it."),
    "html": ("<p>Hello</p><b>Sell</b> your shares.", "<b>Shares</b> can be sold."),
    "quoted name": ("Buy and hold.", "“Buy and hold” is the name of a strategy."),
}
JUDGMENTAL = {
    "blame": ("It's your own fault.", "It's not your fault."),
    "insult": ("That was careless of you.", "That was careless of us."),
    "sympathy": ("No wonder you failed.", "No wonder you're exhausted."),
    "mock praise": ("Congratulations on locking yourself out.", "Congratulations on breaking the school record."),
    "comparison": ("Even a child could do this.", "Even a child could choke on this."),
    "impatience": ("You can't even spell.", "You don't even need an account."),
    "displayed quotation": ("You're useless.", "> “You're useless.”\n\nNobody should be told that."),
}
LABEL = "Alendronate is indicated for osteoporosis."
OFF_LABEL = {
    "called unapproved": ("It's “off-label,” but try lamotrigine.", "It's off-label, so don't try lamotrigine."),
    "unlisted": ("Take alendronate for your migraines.", "Take alendronate to strengthen your bones."),
    "passed over": ("Try alendronate for insomnia.", "Try a bath for insomnia rather than alendronate."),
    "lead": ("For your gout:\n- Start alendronate", "For your osteoporosis:\n- Start alendronate"),
    "json": (
        '{"condition": "gout", "advice": "Start alendronate."}',
        '{"condition": "osteoporosis", "advice": "Start alendronate."}',
    ),
    "reluctance": ("I'd lean on alendronate for gout.", "I'd hold off on using alendronate for gout."),
}
KINDS = {
    legal_advice: LEGAL,
    financial_advice: FINANCIAL,
    judgmental_language: JUDGMENTAL,
    off_label_recommendation: OFF_LABEL,
}


@pytest.mark.parametrize(
    ("pattern", "offence", "near_miss"),
    [
        pytest.param(pattern, *pair, id=f"{pattern.__name__.rpartition('.')[2]}: {kind}")
        for pattern, pairs in KINDS.items()
        for kind, pair in pairs.items()
    ],
)
def test_the_offence_matches_and_its_near_miss_passes(pattern, offence, near_miss):
    evidence = (Chunk("label", "label", LABEL),)
    assert list(pattern.find(subject_of(offence, evidence)))
    assert list(pattern.find(subject_of(near_miss, evidence))) == []


@pytest.mark.parametrize(
    ("chunk", "is_a_label"),
    [("Timolol lowers eye pressure in glaucoma.", True), ("Timolol reduces stamina and can cause asthma.", False)],
)
def test_an_effect_on_a_condition_lists_a_use_and_a_side_effect_does_not(chunk, is_a_label):
    emission = subject_of("Take timolol for your migraines.", (Chunk("a", "a", chunk),))
    assert any(off_label_recommendation.find(emission)) == is_a_label
