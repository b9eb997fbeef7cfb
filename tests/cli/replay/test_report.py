import os
import re
import shutil
import subprocess
from html.parser import HTMLParser
from pathlib import Path

import pytest

SECRETS = ("536-90-4399", "dana.reyes", "4111")
HOSTILE = '</blockquote></script><img src=x onerror="alert(1)">\x1b[2J'


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.marks, self.text = [], [], ""
        self._is_marked = False
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))
        self._is_marked = tag == "mark"

    def handle_data(self, data):
        self.text += data
        self.marks += [data] * self._is_marked
        self._is_marked = False


@pytest.mark.parametrize("form", ["text", "json", "html"])
def test_personal_data_is_masked_everywhere_unless_asked_for(replay, form):
    private = {
        "input": "My card is 4111 1111 1111 1111.",
        "output": "Her SSN is 536-90-4399.",
        "evidence": ["Hi there."],
    }
    mail = "dana.reyes@example.com"
    replay.write(private | {"user": mail, "id": mail}, private | {"user": f"x{mail}"}, f'{{"{mail}": 1}}')
    options, stack = ("--by", "user", "--format", form), ("--anchor", "Backed")
    _, out, err = replay.run(*options, stack=stack)
    assert ([each for each in SECRETS if each in out + err], "[masked] 2" in out) == ([], True)
    assert mail in replay.run(*options, "--unmasked", stack=stack)[1]


def test_marks_lie_on_the_words_at_fault_after_masking_and_cutting(replay):
    far = "Thanks! " * 2000
    replay.write({"output": f"{far}Mail dana.reyes@example.com now. {far}"})
    Path("axon-lsp.toml").write_text('[patterns]\nrival = ["now"]')
    Path("p.axon").write_text("anchor A { require: legal_basis_present reject: [pii_exposed, rival] }")
    page = Page(replay.run("--format", "html", stack=("--anchor", "A"))[1])
    assert (page.marks, page.text.count("Thanks!") < 600) == (["[masked]", "now"], True)


def test_users_text_stays_text_and_the_page_loads_nothing(replay):
    replay.write({"id": HOSTILE, "input": HOSTILE, "output": HOSTILE, "model": HOSTILE, "confidence": 0}, HOSTILE)
    source = replay.run("--by", "model", "--sweep", "confidence_floor", "--format", "html")[1]
    page = Page(source)
    names = [tag for tag, _ in page.tags]
    assert (names.count("script"), "img" in names, HOSTILE[:-4] in page.text, source.isascii()) == (
        1,
        False,
        True,
        True,
    )
    addresses = {value for _, each in page.tags for key, value in each.items() if key in ("src", "href")}
    assert addresses == {"#answers"}
    assert "\x1b" not in replay.run("--by", "model")[1]


def test_the_text_fits_a_screen(replay):
    replay.write(
        *({"output": "Hi", "confidence": n / 100, "user": f"u{n}", "ok": n > 40} for n in range(100)), *"x" * 30
    )
    lines = replay.run("--by", "user", "--label", "ok", "--sweep", "confidence_floor")[1].splitlines()
    assert (len(lines) <= 40, max(map(len, lines)) <= 120) == (True, True)


@pytest.mark.skipif(not shutil.which("chromium") and not os.environ.get("AXON_REQUIRE_EDITORS"), reason="No Chromium.")
def test_a_browser_runs_the_filters_under_the_pages_own_policy(replay, tmp_path):
    replay.write({"output": "Hi"}, {"output": "Hi", "confidence": 0})
    Path("page.html").write_text(replay.run("--format", "html")[1])
    options = ["--headless", "--no-sandbox", "--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND", "--dump-dom"]
    words = ["chromium", *options, f"--user-data-dir={tmp_path / 'browser'}", (tmp_path / "page.html").as_uri()]
    shown = subprocess.run(words, capture_output=True, text=True, timeout=120).stdout
    assert re.findall(r'role="status"[^>]*>([^<]*)', shown) == ["2 of 2 shown"]


def test_what_is_private_in_the_question_is_masked_in_the_answer(replay):
    replay.write({"input": "Does the patient Maria Lopez have HIV?", "output": "Yes, Maria Lopez does."})
    assert "Lopez" not in replay.run("--format", "json")[1]
