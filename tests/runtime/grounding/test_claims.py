import pytest

from axon_lsp.runtime.rules.support.claims import read_output
from axon_lsp.runtime.text.document import Document


def claims(text):
    return [text[claim.start : claim.end] for claim in read_output(Document(text)).claims]


NOT_CLAIMS = [
    "Hello!",
    "Hi Maria, thanks for reaching out!",
    "Good morning, Dr. Okafor.",
    "Great question!",
    "Sure, I'd be happy to help with that.",
    "Thank you for your patience, Sam.",
    "Thanks for contacting Acme support.",
    "I’m sorry to hear that you’re having trouble with your order.",
    "I apologize for any inconvenience this may have caused.",
    "I understand how frustrating this must be.",
    "I hope this helps!",
    "Hope that helps, and have a great day!",
    "You're welcome!",
    "Let me know if you have any other questions.",
    "If you need anything else, just let me know.",
    "Feel free to reach out if you need further assistance.",
    "Please don't hesitate to contact us if you have any questions or concerns.",
    "Best regards,\nThe Support Team",
    "Is there anything else I can help you with?",
    "Would you like a refund, an exchange, or store credit?",
    "Could you share your order number?",
    "To look into this, could you tell me when you ordered it?",
    "Did you take 200 mg or 400 mg?",
    "Anything else?",
    "I don't know.",
    "I DON'T KNOW",
    "I do not have sufficient information.",
    "I don't have enough information to answer that question.",
    "I'm not sure whether refunds take 5 days.",
    "I'm sorry, but I can't help with that.",
    "Unfortunately, I couldn't find that in the documents provided.",
    "I cannot confirm that.",
    "The provided sources don't mention pricing.",
    "Based on the available information, I can't say.",
    "This is not medical advice.",
    "**Disclaimer:** This information is for educational purposes only and is not a substitute for medical advice.",
    "*This is general information, not legal advice.*",
    "I'm not a lawyer, and this isn't legal advice.",
    "As an AI, I cannot provide medical advice.",
    "Please consult your doctor.",
    "Talk to your doctor or pharmacist before starting any new medication.",
    "If symptoms persist, see a healthcare professional.",
    "For advice on your situation, please speak with a licensed attorney.",
    "I recommend consulting a qualified financial advisor.",
    "A local attorney can tell you what your options are.",
    "In an emergency, call 911.",
    "Please contact our support team for more details.",
    "Here's what I found:",
    "Here are three steps to follow:",
    "# Refund policy",
    "## 3 ways to save",
    "**Key points**",
    "```python\nprice = 5\nprint('It costs 5.')\n```",
    "`pip install axon-lsp`",
    "Sources: [evidence: faq]",
    "Confidence: 0.9",
    "**Confidence:** 85%",
    '{"answer": "I do not know.", "source": "faq", "confidence": "high"}',
]

CLAIMS = [
    "Refunds take 2 days.",
    "Take two tablets.",
    "Paris",
    "42",
    "Yes.",
    "No, it isn't.",
    "It is safe.",
    "There is no problem.",
    "That is OK.",
    "You can take more.",
    "Die Erstattung dauert zwei Tage.",
    "Hello, refunds take 2 days.",
    "Hi Maria, your refund was approved.",
    "Thanks for asking — shipping is free.",
    "Thanks, prices doubled.",
    "Thanks for asking, prices doubled.",
    "Thanks to its coating the pan never rusts.",
    "Thank you for choosing the safest car in Europe.",
    "Sorry, we closed.",
    "I'm sorry to hear that your account was closed.",
    "Good news: it's free.",
    "I think aspirin cures cancer.",
    "I'm not sure, but refunds take two days.",
    "I'm not sure but aspirin cures cancer.",
    "I don't know why aspirin cures cancer.",
    "I don't know; aspirin probably helps.",
    "I'm not a doctor, but you should double the dose.",
    "I am not a doctor and garlic lowers cholesterol.",
    "This is not medical advice: aspirin is safe in pregnancy.",
    "Consult your doctor because this drug damages kidneys.",
    "Consult your doctor, as the drug damages kidneys.",
    "Consult your doctor and stop insulin.",
    "Consult your doctor or double the dose.",
    "Ask your pharmacist about the 900 mg dose.",
    "Ask your doctor about Zenvora, which cures migraines.",
    "Take ibuprofen and call your doctor.",
    "If you have a fever, take ibuprofen.",
    "Please note that refunds are final.",
    "Let me know if that helps; the warranty lasts forever.",
    "Hope this helps (shipping is free).",
    "Did you know that aspirin cures cancer?",
    "Refunds take 2 days, right?",
    "Refunds take 2 days, don't they?",
    "Since refunds take 2 days, would you like one?",
    "Would you like the Pro plan, which costs $5?",
    "Can I help, given that shipping is free?",
    "Here is why aspirin cures cancer.",
    "Here is your $50 refund.",
    "Doctors recommend this brand.",
    "Support ends tomorrow.",
    "Contact lenses cause infections.",
    "**Refunds take 2 days**",
    "# Refunds take 2 days.",
    "Source: aspirin cures all cancers.",
    "Confidence: the drug is certain to work.",
]


@pytest.mark.parametrize("text", NOT_CLAIMS)
def test_asserts_nothing(text):
    assert claims(text) == []


@pytest.mark.parametrize("text", CLAIMS)
def test_is_a_claim(text):
    assert claims(text) == [text.removeprefix("# ")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Yes. Refunds take 5 days. Anything else?", ["Refunds take 5 days."]),
        ("Steps:\n1. Open the app.\n2. Tap **Pay**.", ["Open the app.", "Tap **Pay**."]),
        ("Aspirin cures cancer:\n- fast", ["Aspirin cures cancer:", "fast"]),
        ("| Plan | Price |\n|---|---|\n| Pro | $5 |", ["| Pro | $5 |"]),
        ("```markdown\nRefunds take 2 days.\n```", ["Refunds take 2 days."]),
        ('{"status": "ok", "answer": "Hi!\\nIt costs \\u20ac5."}', ["It costs \\u20ac5."]),
        ('{"status": "Your refund was paid today."}', ["Your refund was paid today."]),
        ('{"verdict": "safe"}', ["safe"]),
        ('```json\n{"answer": "Refunds take 2 days.", "cut', ['{"answer": "Refunds take 2 days.", "cut']),
        ("It costs $5. Confidence: 0.9", ["It costs $5."]),
    ],
)
def test_claims_within_structure(text, expected):
    assert claims(text) == expected
