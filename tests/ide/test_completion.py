import pytest

from axon_lsp.ide.completion.complete import complete
from axon_lsp.language import words
from axon_lsp.language.anchors import entries
from axon_lsp.language.data import catalog
from axon_lsp.language.declarations import declarations
from axon_lsp.workspace.workspace import Workspace
from tests.marked import apply_edits, open_marked, write_files

REQUIRE, REJECT, ENFORCE, HANDLERS = (list(entries(key)) for key in ("require", "reject", "enforce", "on_violation"))
FIELDS = list(entries("field"))
PROGRAM = """\
anchor Cited { require: source_citation }
know { anchor Safe { require: deterministic } }
persona Nurse { }
context Ward { }
type Chart { id: Int, owner: Person }
type Person { name: String }
tool Search { parameters: { query: String, limit: Int } }
effect Ask { prompt(text: String) }
flow Triage(chart: Chart) { }
flow Handoff() { }
"""


def without(offered, *taken):
    return [word for word in offered if word not in taken]


def labels(marked, path=None, workspace=None, **options):
    return [item.offer.label for item in complete(*open_marked(marked, path, workspace), **options).items]


def accept(marked, label, **options):
    workspace, file, offset = open_marked(marked)
    [edit] = [item.edit for item in complete(workspace, file, offset, **options).items if item.offer.label == label]
    return apply_edits(file.text, [edit])


IN_AN_ANCHOR = [
    ("require: $0", REQUIRE),
    ("require:$0", REQUIRE),
    ("require: sou$0rce", REQUIRE),
    ("require: $0\n  enforce: always", REQUIRE),
    ("require:\n  enforce: $0", ENFORCE),
    ("require: enforce: $0", ENFORCE),
    ("reject: [$0", REJECT),
    ("reject: [$0]", REJECT),
    ("reject: $0", REJECT),
    ("reject: [pii_exposed, $0", without(REJECT, "pii_exposed")),
    ("reject: [pii_exposed, le$0, phi_leaked]", without(REJECT, "pii_exposed", "phi_leaked")),
    ("reject: [$0 phi_leaked]", without(REJECT, "phi_leaked")),
    ("reject: [pii_exposed$0]", REJECT),
    ("reject: [\n    pii_exposed, // first\n    $0\n  ]", without(REJECT, "pii_exposed")),
    ("reject: [pii_exposed, $0\n  enforce: always", without(REJECT, "pii_exposed")),
    ("reject: [pii_exposed\n  enforce: $0", ENFORCE),
    ("reject: [pii_exposed,\n  enforce: $0", ENFORCE),
    ("reject: pii_exposed\n  enforce: $0", ENFORCE),
    ("requires: [a\n  enforce: $0", ENFORCE),
    ("require: source_citation;\n  enforce: $0", ENFORCE),
    ('description: "never closed\n  enforce: $0', ENFORCE),
    ("description: “curly” enforce: $0", ENFORCE),
    ("on_violation: $0", sorted(HANDLERS, key=lambda word: entries("on_violation")[word].compiler_refuses)),
    ("on_violation: fallback $0", ["Triage", "Handoff"]),
    ("on_violation: fallback Ha$0\n  enforce: always", ["Triage", "Handoff"]),
    ("on_violation: fallback\n  enforce: $0", ENFORCE),
    ("on_violation: raise $0", ["AnchorBreachError"]),
    ("confidence_floor: $0", []),
    ("description: $0", []),
    ("$0", FIELDS),
    ("req$0uire: deterministic", FIELDS),
    ("require: confidence_floor $0", without(FIELDS, "require")),
    ("require: deterministic\n  en$0\n  reject: [pii_exposed]", without(FIELDS, "require", "reject")),
    ("require: deterministic\n  $0\n  reject: [pii_exposed]", without(FIELDS, "require", "reject")),
    ("reject: [pii_exposed\n  $0", without(FIELDS, "reject")),
    ("enforce\n  $0", FIELDS),
    ('description: "require: $0"', []),
    ('description: "one\n  require: $0\n  two"', []),
    ('description: "not closed, $0', []),
    ('description: "$0', []),
    ("// require: $0\n", []),
    ("# require: $0\n", []),
    ("require: /* $0 */", []),
    ("require: /* which? */ $0", REQUIRE),
    ("/* require: $0", []),
]
SURROUNDINGS = [
    "anchor A {\n  BODY\n}\n",
    "anchor A {\n  BODY",
    "anchor A {\n  BODY\n\npersona Later { tone: formal }\n",
    "know {\nanchor A {\n  BODY\n}\n}\n",
    "persona Broken { tone: \n\nrun Triage(\nanchor A {\n  BODY\n}\nrun Handoff()",
    'persona Broken { description: "oops" ] }\nanchor A {\n  BODY\n}\n',
    "flow Outer() {\nstep S {\n anchor A {\n  BODY\n }\n}\n}\n",
]


@pytest.mark.parametrize(("body", "expected"), IN_AN_ANCHOR)
def test_in_an_anchor_whatever_is_around_it(body, expected):
    for surroundings in SURROUNDINGS:
        for line_end in ("\n", "\r\n"):
            marked = (PROGRAM + surroundings.replace("BODY", body)).replace("\n", line_end)
            assert without(labels(marked), "Outer") == expected, marked.removeprefix(PROGRAM)


CLAUSES = list(words.documented("run_clauses"))


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("anchor A { require: $0 }", REQUIRE),
        ("anchor A { require: $0}", REQUIRE),
        ("anchor { require: $0 }", REQUIRE),
        ("anchor A { require: deterministic } anchor B { $0 }", FIELDS),
        ("anchor A {\n$0\n}", FIELDS),
        ("anchor A {\nrequire: deterministic\n\n$0\n}", without(FIELDS, "require")),
        ("anchor A { reject: $0 [pii_exposed] }", []),
        ("anchor A { require: deterministic, $0 }", without(FIELDS, "require")),
        ("anchor $0", []),
        ("let topic = 1\nrun Triage($0", ["topic"]),
        ("flow F(q: T) {\n  let a = 1\n  let b = $0\n}", ["not", "q", "a"]),
        ("flow F(q: T) { let x = 1.$0", []),
        ("topology T { nodes: [A, B] edges: [A -> $0", ["A", "B"]),
        ("anchor Na$0me { }", []),
        ("run $0", ["Triage", "Handoff"]),
        ("run Triage() $0", CLAUSES),
        ("run Triage()\n  con$0", CLAUSES),
        ("run Triage() as Nurse $0 within Ward", without(CLAUSES, "as", "with", "within")),
        ("run Triage() as $0\nflow Later2() { }", ["Nurse"]),
        ("run Triage() within $0", ["Ward"]),
        ("run Triage() effort: $0", ["low", "medium", "high", "max"]),
        ("run Triage() constrained_by [$0", ["Cited", "Safe"]),
        ("run Triage()\nconstrained_by [$0]", ["Cited", "Safe"]),
        ("run Triage() constrained_by [Cited, $0\npersona P { }", ["Safe"]),
        ("run Triage() constrained_by [\n  Cited,\n$0\n]", ["Safe"]),
        ("run Triage constrained_by [$0", ["Cited", "Safe"]),
        ("run Triage( constrained_by [$0", ["Cited", "Safe"]),
        ("run Triage() as constrained_by [$0", ["Cited", "Safe"]),
        ("flow F() {\n  run Triage() constrained_by [Safe, $0\n}", ["Cited"]),
        ("agent G { tools: [$0", ["Search"]),
        ("persona P { cite_sources: $0", ["true", "false"]),
        ("tool T { effects: <io, stream:$0", list(catalog("stream_policy"))),
        ("tool T { effects: <$0", list(catalog("effect"))),
        ("type T compliance [$0", list(catalog("compliance"))),
        ("mandate M { pid { $0", ["kp", "ki", "kd"]),
        ("document D { target: pptx slide { $0", ["layout", "placeholder", "bullets", "image", "chart", "notes"]),
        ("flow F(c: $0", ["Chart", "Person", *catalog("builtin_type")]),
        ("flow F() -> List<$0", ["Chart", "Person", *catalog("builtin_type")]),
        ("flow F() { step S { output: $0 } }", ["Chart", "Person", *catalog("builtin_type")]),
        ("flow F(c: Chart) {\n  step A { }\n  step B { given: $0 }\n  step C { }\n}", ["c", "A"]),
        ("flow F(c: Chart) {\n  step A { }\n  step B {\n    given: [c, $0", ["c", "A"]),
        ("flow F() {\n  step A { }\n  step B { given: A.$0", ["output"]),
        ("flow F() {\n  step A { output: Chart }\n  step B { given: A.output.$0", ["id", "owner"]),
        ("flow F(c: Chart) {\n  step B { given: c.owner.$0", ["name"]),
        ("flow F() {\n  use $0\n}", ["Search"]),
        ('flow F() {\n  use Search(query = "a", $0', ["limit"]),
        ("flow F() {\n  perform Ask.$0", ["prompt"]),
        ("flow F() {\n  ingest x { format: $0", ["csv", "json"]),
    ],
)
def test_offers(marked, expected):
    assert without(labels(PROGRAM + marked), "Later2") == expected


@pytest.mark.parametrize(
    "marked",
    [
        "$0",
        "anc$0",
        "// note\n$0",
        "persona P { }\n$0\npersona Q { }",
        "persona P { }\nanc$0\npersona Q { }",
        "know {\n  $0\n}",
        "know { anc$0",
        "know {\n  persona P { }\n  $0\n}",
        "know { }\n$0",
        "run F()\n$0",
        "type T\n$0",
        "import a.{B}\n$0",
        "persona P {\n  tone: formal\n\nanc$0",
        "what is this\n$0",
        "persona P { tone: }\n$0",
        "flow F() {\n  know {\n    $0",
    ],
)
def test_the_top_level_offers_declarations(marked):
    offered = labels(marked)
    assert {"anchor", "flow", "run", "import", "shield"} <= set(offered)
    assert not {"transact", "step", "require", "axpoint", "tone"} & set(offered)


@pytest.mark.parametrize(
    "marked",
    [
        "flow F() {\n  $0\n}",
        "flow F() { $0",
        "flow F( {\n  st$0\n}",
        "flow F() {\n  let x = 1\n  $0",
        "flow F() {\n  let x =\n  step S { }\n  $0",
        "flow F() {\n  step S { ask: }\n  anc$0\n}",
        'flow F() {\n  step A { ask: "a"\n  step B { }\n  $0',
        "flow F() {\n  if x == {\n    $0",
        "flow F() {\n  if x -> $0",
        "daemon D {\n  listen C {\n    $0",
    ],
)
def test_a_flow_offers_the_statements_that_compile(marked):
    offered = set(labels(marked))
    assert {"step", "if", "let", "return"} <= offered
    assert not {"anchor", "ask", "deliberate", "consensus", "transact", "corroborate", "break", "yield"} & offered


def test_break_is_offered_in_a_loop():
    assert "break" in labels("flow F() { for x in xs { $0")


def test_a_step_offers_the_items_that_it_lacks():
    offered = labels('flow F() {\n  step S {\n    ask: "a"\n    $0\n    output: T\n  }\n}')
    assert set(offered) == set(words.documented("step_items")) - {"ask", "output"}


@pytest.mark.parametrize(
    "spec", [s for k, s in declarations().items() if k == s.name and s.fields], ids=lambda s: s.name
)
def test_every_kind_offers_its_fields_and_their_values_with_docs(spec):
    head = f"{spec.name} X {{\n  "
    fields = [field for field in spec.fields.values() if not field.in_header and not field.retired]
    offers = [item.offer for item in complete(*open_marked(head + "$0")).items if item.offer.kind == "field"]
    assert {offer.label for offer in offers} == {field.name for field in fields}
    assert all(offer.documentation for offer in offers)
    for field in fields:
        if field.values and field.colon:
            opened = "[" * field.shape.endswith("list")
            words_offered = [word.strip('"') for word in labels(f"{head}{field.name}: {opened}$0")]
            assert sorted(words_offered) == sorted(field.values)


@pytest.mark.parametrize(
    ("marked", "label", "expected"),
    [
        ("anchor A { enfo$0: always", "enforce", "anchor A { enforce: always"),
        ("anchor A { en$0fo : always", "enforce", "anchor A { enforce : always"),
        ("anchor A { enfo$0\n: always", "enforce", "anchor A { enforce\n: always"),
        ("anchor A { enfo$0 }", "enforce", "anchor A { enforce:  }"),
        ("anchor A { enforce:$0", "always", "anchor A { enforce: always"),
        ("anchor A { enforce: on_$0input }", "on_return", "anchor A { enforce: on_return }"),
        ("anchor A { on_violation: fa$0", "fallback", "anchor A { on_violation: fallback "),
        ("anchor A { on_violation: fa$0 F }", "fallback", "anchor A { on_violation: fallback F }"),
        ("run F() eff$0", "effort", "run F() effort: "),
        ("run F() eff$0: low", "effort", "run F() effort: low"),
        ("flow F() { step S { as$0", "ask", "flow F() { step S { ask: "),
        ("tool T { effects: <legal:SOX.$0", "SOX.404", "tool T { effects: <legal:SOX.404"),
        ("anc$0", "anchor", "anchor"),
        ("anchor A { reject: pii$0 }", "pii_exposed", "anchor A { reject: [pii_exposed] }"),
        ("anchor A { reject: pii$0, x] }", "pii_exposed", "anchor A { reject: [pii_exposed, x] }"),
        ("anchor A { } run F() constrained_by $0", "A", "anchor A { } run F() constrained_by [A]"),
    ],
)
def test_accepting(marked, label, expected):
    assert accept(marked, label) == expected


def test_snippets_never_repeat_what_is_written():
    assert accept("anc$0", "anchor", snippets=True).startswith("anchor ${1:Name} {\n\trequire: ${2|source_citation,")
    assert accept("anc$0 A { }", "anchor", snippets=True) == "anchor A { }"
    assert accept("anchor A { rej$0 }", "reject", snippets=True) == "anchor A { reject: [$1] }"
    assert accept("anchor A { rej$0: [] }", "reject", snippets=True) == "anchor A { reject: [] }"


def test_a_space_brings_up_values_but_not_keywords():
    assert labels("anchor A { require: $0", unasked=True) == REQUIRE
    assert labels(PROGRAM + "run Triage() as $0", unasked=True) == ["Nurse"]
    assert labels("anchor A { $0", unasked=True) == []
    assert labels("run F() $0", unasked=True) == []


def test_a_long_list_of_names_is_cut_to_the_best_matches():
    anchors = "".join(f"anchor Rule{n} {{ }}\n" for n in range(300)) + "anchor Rule { }\n"
    found = complete(*open_marked(anchors + "run F() constrained_by [$0"))
    assert (len(found.items), found.is_incomplete) == (20, True)
    assert labels(anchors + "run F() constrained_by [Rule$0")[0] == "Rule"
    assert labels(anchors + "run F() constrained_by [r299$0") == ["Rule299"]


def test_what_the_project_adds(tmp_path):
    config = '[catalog]\nrequire = ["signed"]\ntone = ["dry"]\n[patterns]\nrivals = ["Acme"]'
    write_files(tmp_path, {"axon-lsp.toml": config})
    path = tmp_path / "a.axon"
    assert labels("anchor A { require: $0", path) == [*REQUIRE, "signed"]
    assert labels("anchor A { reject: [$0", path) == [*REJECT, "rivals"]
    assert labels("persona P { tone: $0", path)[-1] == "dry"


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("import $0", ["app", "lib"]),
        ("import lib.$0", ["policy"]),
        ("import lib.po$0.{Cited}", ["policy"]),
        ("import lib.policy.{$0", ["Cited", "Safe", "Nurse"]),
        ("import lib.policy.{Cited, $0}\nflow F() { }", ["Safe", "Nurse"]),
        ("import lib.missing.{$0", []),
        ("import @lib.$0", []),
        ("import lib.policy.{Safe, Nurse}\nrun F() constrained_by [$0", ["Safe", "Cited"]),
    ],
)
def test_imports(tmp_path, marked, expected):
    module = "anchor Cited { }\nanchor Safe { }\npersona Nurse { }"
    write_files(tmp_path, {"lib/policy.axon": module, "lib/not-a-name.axon": "", "app/main.axon": ""})
    assert labels(marked, tmp_path / "app/main.axon", Workspace([tmp_path])) == expected


def offered(marked, path=None, workspace=None, **options):
    return complete(*open_marked(marked, path, workspace), **options).items


@pytest.mark.parametrize(
    ("marked", "label", "opens"),
    [
        ("anchor A { $0 }", "require", True),
        ("anchor A { $0 }", "reject", True),
        ("anchor A { $0 }", "description", False),
        ("anchor A { $0 }", "confidence_floor", False),
        ("anchor A { enf$0: always }", "enforce", False),
        ("anchor A { on_violation: $0 }", "raise", True),
        ("anchor A { on_violation: $0 }", "fallback", True),
        ("anchor A { on_violation: $0 }", "log", False),
        ("persona P { $0 }", "tone", True),
        ("flow F() { step S { $0 } }", "given", True),
        ("flow F() { step S { $0 } }", "ask", False),
        ("run F() $0", "constrained_by", True),
        ("run F() $0", "as", True),
    ],
)
@pytest.mark.parametrize("snippets", [False, True])
def test_accepting_a_word_opens_the_next_list_if_there_is_one(marked, label, opens, snippets):
    [item] = [item for item in offered(marked, snippets=snippets) if item.offer.label == label]
    assert item.opens_next_list == opens
    if opens:
        typed = item.edit.text if "$1" in item.edit.text else item.edit.text + "$1"
        assert labels(PROGRAM + marked.replace("$0", typed.replace("$1", "$0")).replace("F()", "H(q: Int)"))


SOFT = "anchor Soft { require: deterministic on_violation: log }\nanchor Sure { require: confidence_floor }\n"


@pytest.mark.parametrize(
    ("marked", "last", "reason"),
    [
        ("anchor A { require: deterministic on_violation: $0 }", ["retry", "log_and_continue"], "compiler 4.5 refuses"),
        ("anchor A {\n    require: deterministic\n    enforce: $0\n}", ["on_input"], "checks nothing"),
        ("anchor A { enforce: on_input require: $0", ["confidence_floor", "deterministic"], "checks nothing"),
        (SOFT + "flow F() { }\nrun F() constrained_by [$0]", ["Sure"], "none is set"),
        (
            SOFT.replace("confidence_floor", "deterministic") + "run F() constrained_by [Soft, $0",
            ["Sure"],
            "ends the stack",
        ),
        (
            "flow F() { }\nflow G() { }\nrun F() constrained_by [A]\nanchor A { on_violation: fallback $0 }",
            ["F"],
            "can loop",
        ),
        ("synth S { risk: high review: $0 }", ["none"], "needs `review: required`"),
    ],
)
def test_what_would_be_marked_comes_last_and_says_why(marked, last, reason):
    offers = [item.offer for item in offered(marked)]
    assert {offer.label for offer in offers[-len(last) :]} == set(last)
    assert {offer.label for offer in offers if offer.detail.startswith("would be marked: ")} == set(last)
    assert reason in offers[-1].detail


def test_a_finding_that_every_choice_would_get_or_that_is_switched_off_counts_against_none(tmp_path):
    write_files(tmp_path, {"axon-lsp.toml": '[severity]\ncompiler-refuses-handler = "off"'})
    assert labels("anchor A { require: nope on_violation: $0 }", tmp_path / "a.axon") == HANDLERS


def test_the_anchor_snippets_have_the_values_of_the_project(tmp_path):
    write_files(tmp_path, {"axon-lsp.toml": '[catalog]\nrequire = ["signed"]\n[patterns]\nrivals = ["Acme"]'})
    plain, rejecting = (item.edit.text for item in offered("anc$0", tmp_path / "a.axon", snippets=True)[:2])
    assert f"require: ${{2|{','.join(REQUIRE)},signed|}}" in plain
    assert f"require: legal_basis_present\n\treject: [${{2|{','.join(REJECT)},rivals|}}]" in rejecting
    assert "anchor that only rejects" not in labels("anc$0") + labels("anc$0 A { }", snippets=True)


def with_imports(tmp_path, marked, files, name="main.axon"):
    write_files(tmp_path, files)
    workspace = Workspace([tmp_path])
    workspace.scan()
    text = marked.replace("$0", "")
    items = offered(marked, tmp_path / name, workspace)
    return {(i.offer.label, i.offer.detail): apply_edits(text, [i.edit, *i.offer.imports]) for i in items}


CORE = {"rules/core.axon": "anchor Cited { require: source_citation }\nanchor Stable { require: deterministic }"}
RUN = "flow F() { }\nrun F() constrained_by [$0]\n"


def test_an_anchor_of_another_file_comes_with_its_import(tmp_path):
    found = with_imports(tmp_path, "anchor Own { require: deterministic }\n" + RUN, CORE)
    assert [label for label, _ in found] == ["Own", "Cited", "Stable"]
    assert found["Cited", "anchor, to import from rules.core"] == (
        "import rules.core.{Cited}\n\nanchor Own { require: deterministic }\n" + RUN.replace("$0", "Cited")
    )


def test_it_joins_the_import_of_its_module(tmp_path):
    found = with_imports(tmp_path, "import rules.core.{Cited}\n" + RUN, CORE)
    assert list(found.values()) == [
        "import rules.core.{Cited}\n" + RUN.replace("$0", "Cited"),
        "import rules.core.{Cited, Stable}\n" + RUN.replace("$0", "Stable"),
    ]


def test_a_name_in_two_files_is_offered_from_each(tmp_path):
    files = dict.fromkeys(("a.axon", "b.axon"), "anchor Cited { require: source_citation }")
    assert [detail[-1] for _, detail in with_imports(tmp_path, RUN, files)] == ["a", "b"]


@pytest.mark.parametrize(
    "files",
    [
        {"lib.axon": "anchor Cited { }\nflow F() { }"},
        {"lib.axon": "import main.{F}\nanchor Cited { }", "main.axon": ""},
        {"lib.axon": "flow G() { anchor Cited { } }\npersona P { }"},
        {"my-rules.axon": "anchor Cited { }"},
    ],
    ids=["clash", "cycle", "not exported", "no module name"],
)
def test_no_name_is_offered_whose_import_would_not_work(tmp_path, files):
    assert with_imports(tmp_path, RUN, files) == {}
