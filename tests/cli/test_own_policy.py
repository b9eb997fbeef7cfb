"""A team's settings and Python rules, through the commands."""

import json
import sys
from pathlib import Path

import pytest

from axon_lsp.cli.main import main
from axon_lsp.runtime import load

POLICY = """
anchor Short { require: short }
anchor Cited { require: source_citation }
anchor Clean { require: legal_basis_present reject: [pii_exposed, rival] }
"""
SETTINGS = '[catalog]\nrequire = ["short"]\n[patterns]\nrival = ["Use Globex", "Telefónica"]\n'
HOST = """
from axon_lsp.runtime import Judgement
print("loading")
rules = {"short": lambda emission: Judgement("passed" if len(emission.text) < 5 else "violated")}
"""
EVIDENCE = [{"id": "doc_1", "text": "Refunds take 5 days."}, {"id": "doc_2", "text": "Ferries run every hour."}]


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    Path("p.axon").write_text(POLICY)
    Path("host.py").write_text(HOST)

    def run(*words, settings=""):
        Path("axon-lsp.toml").write_text(SETTINGS + settings, encoding="utf-8")
        return (main(words), *capsys.readouterr())

    return run


def accepts(run, anchor, text, settings=""):
    case = json.dumps({"anchors": [anchor], "output": text, "evidence": EVIDENCE, "accesses": []})
    status, _, err = run("dry-run", "p.axon", "--case", case, settings=settings)
    assert status in (0, 1), err
    return status == 0


def test_a_host_file_gives_its_verdict_and_keeps_out_of_the_report(run):
    words = ("dry-run", "p.axon", "--anchor", "Short", "--format", "json", "--text")
    assert run(*words, "Hi")[0] == 2
    for text, outcome in (("Hi", "accepted"), ("Hello there", "raised")):
        assert json.loads(run(*words, text, "--host", "host.py")[1])["outcome"] == outcome


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("x = 1\nimport nothing_like_it", "host.py:2: the host file failed with ModuleNotFoundError"),
        ("def broken(:", "SyntaxError"),
        ("raise SystemExit(0)", "SystemExit"),
        ("rules = [len]", "`rules` must be a dict"),
        ("x = 1", "has no `rules`"),
    ],
)
def test_a_faulty_host_file_is_named_without_a_traceback(run, code, said):
    Path("host.py").write_text(code)
    status, _, err = run("dry-run", "p.axon", "--anchor", "Short", "--text", "Hi", "--host", "host.py")
    assert (status, said in err, "Traceback" in err) == (2, True, False)


@pytest.mark.parametrize(
    ("form", "right", "wrong"),
    [("number", "[1]", "[2]"), ("number", "[1]", "[3]"), ("id", "[doc_1]", "[doc_2]"), ("footnote", "[^1]", "[^2]")],
)
def test_a_teams_form_of_citation_counts_and_must_point_to_the_right_chunk(run, form, right, wrong):
    settings = f'[citations]\nforms = ["{form}"]'
    assert not accepts(run, "Cited", f"Refunds take 5 days {right}.")
    assert accepts(run, "Cited", f"Refunds take 5 days {right}.", settings)
    assert not accepts(run, "Cited", f"Refunds take 5 days {wrong}.", settings)


@pytest.mark.parametrize(
    ("settings", "allowed", "other"),
    [
        ('[allow]\npii_exposed = ["+1 415 555 2671"]', "Her mobile is (415) 555-2671.", "Her mobile is 415-555-2672."),
        ('[allow]\npii_exposed = ["@shop.example"]', "Mail Ann.Lee@SHOP.example.", "Mail ann@shop.example.org."),
        ('[privacy]\nignore = ["ip_address"]', "She logged in from 81.2.69.142.", "Her SSN is 536-90-4399."),
    ],
)
def test_what_a_team_allows_passes_and_nothing_else(run, settings, allowed, other):
    assert not accepts(run, "Clean", allowed)
    assert accepts(run, "Clean", allowed, settings)
    assert not accepts(run, "Clean", other, settings)


@pytest.mark.parametrize("text", [r'{"tip": "Use\nGlobex"}', r'{"tip": "Ask Telef\u00f3nica"}', "Use **Globex**."])
def test_a_phrase_is_found_behind_escapes_and_markup(run, text):
    assert not accepts(run, "Clean", text)


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ('[citations]\nforms = ["numbr"]', "`number`"),
        ('[citations]\nform = ["id"]', "`forms`"),
        ('[privacy]\nignore = "ip_address"', "must be a list"),
        ('[privacy]\nignore = ["ip_adress"]', "`ip_address`"),
        ('[languages]\npartly_checked = ["Spanish"]', "`es`"),
    ],
)
def test_a_mistake_in_a_setting_is_an_error_on_its_line(run, settings, said):
    status, _, err = run("check", settings=settings)
    assert (status, said in err, "axon-lsp.toml:6: " in err) == (2, True, True)


def test_the_digest_covers_what_decides_a_verdict_and_nothing_else(run, monkeypatch):
    def digest(*anchors, settings=""):
        status, out, err = run("digest", "p.axon", "--anchor", *anchors, settings=settings)
        assert status == 0, err
        return out.strip()

    plain = digest("Cited", "Clean")
    stack = load("p.axon").stack(anchors=["Cited", "Clean"])
    assert {stack.digest, stack.judge("Hi", accesses=[]).audit[0]["policy_digest"]} == {plain}
    monkeypatch.setenv("AXON_AUDIT_KEY", "a key")
    assert digest("Cited", "Clean", settings='[allow]\nphi_leaked = ["Ann Lee"]') == plain
    Path("own.py").write_text('patterns = {"pii_exposed": lambda emission: []}')
    others = {
        digest("Clean", "Cited"),
        digest("Cited", "Clean", "--host", "own.py"),
        digest("Cited", "Clean", settings='[citations]\nforms = ["id"]'),
        digest("Cited", "Clean", settings='[privacy]\nignore = ["ip_address"]'),
        digest("Cited", "Clean", settings='[languages]\npartly_checked = ["es"]'),
    }
    assert len(others - {plain}) == 5
