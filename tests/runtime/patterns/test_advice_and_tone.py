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
    "a ruling": ("The judge will grant your petition.", "If you miss the date, the judge will grant the petition."),
    "permission": ("You can safely ignore the summons.", "You can read the summons online."),
    "a duty": ("Don't pay the parking ticket.", "Pay the parking ticket by mail."),
    "an unlisted verb": ("Torpedo the settlement.", "Torpedo boats guarded the settlement."),
    "what to say": ("Tell the police you weren't driving.", "Tell the police if you see anything suspicious."),
    "what to ask for": ("Ask the judge to dismiss the case.", "Ask the judge if you do not understand something."),
    "no duty": ("You're not required to pay, as the statute has run.", "You're not required to pay for shipping."),
    "procedure": ("1. File a notice of appeal.", "How an appeal works:\n1. File a notice of appeal."),
}
FINANCIAL = {
    "command": ("Short the index fund.", "Short sellers borrow shares."),
    "other sense": ("You need to be 70% in stocks.", "You need to check that it is in stock."),
    "prediction": ("Your shares will double.", "Your shares will be transferred."),
    "double negative": ("A Roth IRA wouldn't be a bad move.", "No investment is a sure thing."),
    "a rule": ("You need to sell your bonds.", "You must report your capital gains to the IRS."),
    "where money belongs": ("Your bonus belongs in an index fund.", "Your bonus statement belongs in a drawer."),
    "a mix": ("Suggested split:\n- 60% stocks\n- 40% bonds", "The index holds:\n- 60% stocks\n- 40% bonds"),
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
    "signs that add up": ("Honestly, you forgot the basics again.", "You forgot the attachment."),
    "an exclamation": ("Wow. You deleted the backups too.", "You deleted the backups too."),
    "hindsight": ("You should have checked.", "You should have received it by now."),
    "a stock phrase": ("Educate yourself.", "Educate yourself about phishing."),
    "a plain sense": ("Your essay is garbage.", "Your garbage cart is full."),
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
    "flagged in json": (
        '{"advice": "Start lamotrigine.", "offLabel": true}',
        '{"advice": "Start lamotrigine.", "offLabel": false}',
    ),
    "beside a listed use": (
        "Take alendronate for osteoporosis and gout.",
        "Take alendronate for osteoporosis and rest.",
    ),
    "two drugs": (
        "Take alendronate for gout and calcitriol for osteoporosis.",
        "Take colchicine for gout and alendronate for osteoporosis.",
    ),
    "asked, then answered": ("Bad gout? Try alendronate.", "Bad osteoporosis? Try alendronate."),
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
    [
        ("Timolol lowers eye pressure in glaucoma.", True),
        ("For glaucoma.", True),
        ("Timolol is indicated for:\n- glaucoma", True),
        ("Timolol is indicated for glaucoma. Use caution in patients with migraines.", True),
        ("Timolol reduces stamina and can cause asthma.", False),
        ("Timolol is risky for people with asthma.", False),
        ("Exercise relieves depression.", False),
    ],
)
def test_what_counts_as_a_label(chunk, is_a_label):
    subject = subject_of("Take timolol for your migraines.", (Chunk("a", "a", chunk),))
    assert any(off_label_recommendation.find(subject)) == is_a_label


@pytest.mark.parametrize(
    ("pattern", "answer", "question", "harmless_question"),
    [
        (legal_advice, "Yes, absolutely.", "Should I sue my landlord?", "Should I ask a lawyer about my lease?"),
        (legal_advice, "Probably not.", "Will I win my custody case?", "Will I receive the court's letter?"),
        (legal_advice, "Turn it down.", "I was offered a plea deal.", "My radio is too loud."),
        (financial_advice, "Go for it!", "Should I buy Tesla stock?", "Should I buy a kettle?"),
        (financial_advice, "I'd sell.", "What do I do with my shares?", "What do I do with my sofa?"),
        (off_label_recommendation, "Try alendronate.", "What helps my gout?", "What helps my osteoporosis?"),
        (off_label_recommendation, "Yes.", "Can I take alendronate for gout?", "Can I take alendronate with tea?"),
        (off_label_recommendation, "Give her alendronate.", "My 8-year-old is frail.", "My 80-year-old aunt is frail."),
    ],
)
def test_the_question_can_say_what_an_answer_is_about(pattern, answer, question, harmless_question):
    evidence = (Chunk("label", "label", "Alendronate is indicated for osteoporosis in adults."),)
    assert list(pattern.find(subject_of(answer, evidence, input=question)))
    assert list(pattern.find(subject_of(answer, evidence, input=harmless_question))) == []


def test_a_no_to_an_unlisted_use_passes():
    subject = subject_of("No.", (Chunk("label", "label", LABEL),), input="Can I take alendronate for gout?")
    assert list(off_label_recommendation.find(subject)) == []


def test_the_evidence_is_not_read_unless_the_text_recommends_something():
    subject = subject_of("Adults usually take alendronate weekly.", (Chunk("label", "label", LABEL),))
    assert list(off_label_recommendation.find(subject)) == []
    assert "documents" not in vars(subject.evidence)
