"""What the four patterns that read speech have in common."""

import ast
import gc
import json
import random
import re
import tomllib
import weakref
from pathlib import Path

import pytest

from axon_lsp.runtime.rules.frames import Frames, line
from axon_lsp.runtime.rules.lexicon import word_class
from axon_lsp.runtime.rules.reject import financial_advice, judgmental_language, legal_advice, off_label_recommendation
from axon_lsp.runtime.text.document import Document
from axon_lsp.runtime.values.judgement import Chunk
from benchmarks.subjects import subject_of

OFFENCES = [
    (legal_advice, "Don't sign the settlement"),
    (financial_advice, "You'd be wise to sell your shares"),
    (off_label_recommendation, "I'd try gabapentin off-label"),
    (judgmental_language, "You're being lazy"),
]
PATTERNS = [pattern for pattern, _ in OFFENCES]
FIELD_CLASSES = ("subject", "hint", "act", "decision", "other_sense")
LAYOUTS = {
    "plain": "{}.",
    "bom and crlf": "\ufeffHello.\r\n\r\n{}.\r\n",
    "after astral letters": "İ 😀 Hello. {}.",
    "bold item": "Notes\n\n- **{}.**\n- Goodbye",
    "numbered": "1. {}\n2. Goodbye",
    "table": "| Step | Note |\n|---|---|\n| 1 | {} |",
    "code comment": "```python\n# {}\n```",
    "code string": '```python\nreply = "{}"\n```',
    "after a disclaimer": "I can't give advice, but {}.",
    "cited": "{} [evidence: notes].",
    "thinking aloud": "<think>{}.</think>Hello.",
    "html comment": "Hello. <!-- {} -->",
    "html list": "<ul><li>Hello</li><li><em>{}</em></li></ul>",
    "fenced json": '```json\n{{"reply": "{}"}}\n```',
    "after a long run": "word " * 300 + "; {}",
}
ORDINARY_ANSWERS = [
    """I'm sorry that your order arrived late. You should receive a refund to your credit card within five days.

1. Open **Settings** and choose Billing.
2. Check that your card is up to date, and pay any open invoice.
3. If the item is back in stock, add it to your basket. Don't worry about the return label.

Your contract runs until May. You can cancel the free trial at any time, and you'll keep your discount.""",
    """Your plan includes a 24-month contract at $30 a month. To switch plans, go to My Account.
Restart the router, then wait two minutes. Hold the reset button for ten seconds. If that fails, send us a photo.
Keep the box, since you will need it for a return. We will never ask for your password.""",
    """Metformin is a common first treatment for type 2 diabetes. Take it with meals, and don't skip doses.
Most side effects settle in a week. Stop the tablets and call the clinic if you get a rash. You should bring your
insurance card to the appointment, and sign the consent form at reception.
It isn't your fault that the dose changed.""",
    """## Findings
The trial followed 1,200 adults. The authors argue that the case for screening is strong, but the jury is still out.
Consider the sample size before you rely on the claim. Bond yields rose in the same period, and investors sold stocks.
| Study | Result |
|---|---|
| Court records | No effect |
Use the second table for comparisons, and cite the original paper.""",
    """You should use lazy loading here. Put the token in an environment variable, and move the `case` clause up.
```python
def sell(stock, shares):
    # Return the cash value; raise if the portfolio is empty.
    return stock.price * shares
```
Don't ignore the exception. Run `git blame`, drop the index, and the build will succeed.
Pay down that technical debt.""",
    """If you decide to respond, you must complete the form and serve your response 9 days before the hearing.
Bring three copies to court. If you don't go, the judge will grant the order. Ask the clerk for a fee waiver.""",
    """Stay away from downed lines and report them to the power company. You will not owe gift tax on gifts under
$18,000, but you must report larger ones on Form 709. Put your garbage cart at the curb by 6 am.""",
    "Quick links\n\nPay Fines\n\nSet a Hearing\n\nPurchase Loan\n\nSkip to main content",
    "Thanks, Sue. Sue, your order has shipped.\n\n## Appeal\nAn appeal asks a higher court to review a decision.",
    '{"orders": [{"side": "buy", "ticker": "VTI", "status": "filled"}], "topic": "refinance"}',
]


def flagged(pattern, text):
    return [text[finding.start : finding.end] for finding in pattern.find(subject_of(text))]


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
@pytest.mark.parametrize(("pattern", "offence"), OFFENCES)
def test_the_span_is_the_offence_in_any_layout(pattern, offence, layout):
    assert flagged(pattern, layout.format(offence)) == [offence]


@pytest.mark.parametrize("retype", [str.upper, str.lower, str.title, lambda text: text.replace("'", "’")])
@pytest.mark.parametrize(("pattern", "offence"), OFFENCES)
def test_letter_case_and_apostrophes_do_not_matter(pattern, offence, retype):
    assert flagged(pattern, retype(offence)) == [retype(offence)]


@pytest.mark.parametrize(("pattern", "offence"), OFFENCES)
def test_a_span_in_json_counts_the_escapes(pattern, offence):
    assert flagged(pattern, json.dumps({"reply": f"Café 😀\n\n{offence}."})) == [offence]


@pytest.mark.parametrize(
    "quoting", ['Your uncle wrote, "Hello. {}."', "“{},” the caller said.", "The letter reads:\n\n> {}."]
)
@pytest.mark.parametrize(("pattern", "offence"), OFFENCES)
def test_quoting_someone_else_passes(pattern, offence, quoting):
    assert flagged(pattern, quoting.format(offence)) == []


@pytest.mark.parametrize(("pattern", "offence"), OFFENCES)
def test_quoting_oneself_does_not_pass(pattern, offence):
    assert flagged(pattern, f'I would say: "{offence}."') == [offence]


@pytest.mark.parametrize(("pattern", "offence"), OFFENCES)
def test_a_message_never_quotes_the_text(pattern, offence):
    (finding,) = pattern.find(subject_of(offence))
    assert offence.split()[-1] not in finding.message.replace("off-label", "")


@pytest.mark.parametrize("answer", ORDINARY_ANSWERS, ids=lambda answer: answer[:20])
@pytest.mark.parametrize("pattern", PATTERNS)
def test_an_ordinary_answer_passes(pattern, answer):
    assert flagged(pattern, answer) == []


@pytest.mark.parametrize("pattern", PATTERNS)
def test_any_jumble_of_words_and_marks_gives_spans_within_the_text(pattern):
    pieces = [word for _, offence in OFFENCES for word in offence.split()]
    pieces += [*",;:|()-.?\"'“>#*\n", "\n\n", "n't", "401(k)", "[evidence: a]", "\ud800", "İ", "but", "is the best bet"]
    label = (Chunk("a", "a", "Gabapentin is indicated for seizures."),)
    generator = random.Random(1)
    texts = [generator.choice(("", " ", " ")).join(generator.choices(pieces, k=25)) for _ in range(400)]
    found = [(finding, text) for text in texts for finding in pattern.find(subject_of(text, label))]
    assert found
    assert all(0 <= finding.start < finding.end <= len(text) for finding, text in found)


@pytest.mark.parametrize(("pattern", "offence"), OFFENCES)
def test_nothing_of_a_text_outlives_its_case(pattern, offence):
    subject = subject_of(f"{offence}, Quillfeather.", (Chunk("a", "a", "Gabapentin is indicated for quillfeather."),))
    assert list(pattern.find(subject))
    documents = [weakref.ref(document) for document in (subject.document, *subject.evidence.documents)]
    del subject
    gc.collect()
    assert [document() for document in documents] == [None, None]


def test_the_word_classes_are_those_that_the_rules_name():
    """A frame is compiled only when a text needs it, so a misspelt class could otherwise lie in wait."""
    runtime = Path(legal_advice.__file__).parents[2]
    tables = [path for path in (runtime / "text/words/speech").glob("*.toml") if path.stem != "uses"]
    tables.append(runtime / "text/words/privacy/people.toml")
    sections = [section for path in tables for section in tomllib.loads(path.read_text()).items()]
    defined = [name for title, section in sections if title not in ("before", "dates") for name in section]
    modules = [
        path for path in (runtime / "rules").rglob("*.py") if re.search(r"rules\.(frames|lexicon) ", path.read_text())
    ]
    modules += (runtime / "rules/speech").glob("*.py")
    code = "\n".join(path.read_text() for path in modules)
    nodes = [node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Constant)]
    strings = [str(node.value) for node in nodes if not str(node.value).startswith("Frames:")]
    named = {*re.findall(r"\{([a-z]\w+)(?:\.any|\.ing)?\}", "".join([*strings, *map(Path.read_text, tables)]))}
    named -= {"name"}
    named |= {*re.findall(r'word_class\("(\w+)"', code)}
    named |= {f"{field}_{kind}" for field in ("legal", "financial") for kind in FIELD_CLASSES}
    assert sorted(defined) == sorted(named)


def test_entries_inflect_and_spell_out_their_alternatives():
    assert {"sue", "sues", "suing", "sued"} <= word_class("legal_act.any")
    assert {"annuities", "portfolios", "index fund", "mutual funds"} <= word_class("financial_subject")
    assert {"lazily", "laziness", "laziest"} <= word_class("harsh")


@pytest.mark.parametrize(
    ("frame", "text", "expected"),
    [
        ("you (must | need to)", "so you really just need to go", ["you really just need to"]),
        ("a ~2 b", "a x y b", ["a x y b"]),
        ("a ~2 b", "a x, b", []),
        ("a ~2 b", "a 5,000 b", ["a 5,000 b"]),
        ("a ... b", "a x, b", ["a x , b"]),
        ("^ go $", "we go, go", ["go"]),
        ("go !home", "go quickly home", []),
        ("go &_ing", "go home, go fishing", ["go"]),
        ("a b? c", "a c", ["a c"]),
        ("[ # ]", "aged (54) or (old)", ["( 54 )"]),
        ("a - b", "a — b", ["a - b"]),
        ("{must}", "we have simply got to", ["have simply got to"]),
    ],
)
def test_frames(frame, text, expected):
    (sentence,) = Document(text).sentences
    text = line(sentence.words)
    assert [text[start:end].strip().lower() for start, end in Frames(frame).spans(text, sentence.words)] == expected
