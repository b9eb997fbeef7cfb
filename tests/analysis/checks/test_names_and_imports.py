import pytest

from tests.analysis.checks.marks import kinds, said
from tests.marked import write_files

CITED = "anchor Cited { require: source_citation }\n"
FLOW = "flow F() { }\n"


@pytest.fixture
def beside(tmp_path):
    def check(marked, **modules):
        write_files(tmp_path, {f"{name}.axon": text for name, text in modules.items()})
        return said(marked, tmp_path / "main.axon")

    return check


def test_names_that_resolve_to_nothing_or_to_the_wrong_kind():
    assert said(CITED + FLOW + "run «Answer»() as «F» constrained_by [Cited, «Citd»]") == [
        "error[undefined-name]: There is no flow named `Answer`. Declare it, or import it.",
        "error[undefined-name]: `F` is a flow, not a persona.",
        "error[undefined-name]: There is no anchor named `Citd`. Did you mean `Cited`?",
    ]


def test_a_name_that_the_compiler_never_looks_up_is_a_warning():
    assert kinds("flow F() { step S { apply: «Search» } }") == ["warning[undefined-name]"]


def test_a_type_is_marked_only_as_a_near_miss():
    assert said("type Invoice { total: Int }\nflow F(a: «Invoce», b: Anything, c: Invoices) { }") == [
        "warning[undefined-name]: No type `Invoce` is declared. Did you mean `Invoice`?"
    ]


def test_the_uses_of_a_broken_or_nested_anchor_are_not_marked():
    assert kinds("anchor A { «require»: }\n" + FLOW + "run F() constrained_by [A]") == ["error[syntax]"]
    assert kinds("flow F() { «anchor» A { require: deterministic } }\nrun F() constrained_by [A]") == [
        "error[nested-anchor]"
    ]


def test_a_second_declaration_or_step():
    assert said(CITED + "flow «Cited»() { step S { } step «S» { } }") == [
        "error[duplicate-name]: `Cited` is already declared above, as an anchor. Rename one of them.",
        "error[duplicate-name]: This flow already has a step named `S`. Rename one of them.",
    ]


def test_a_name_that_the_module_lacks_or_that_is_not_listed(beside):
    assert beside("import lib.{«Citd»}\n" + FLOW + "run F() constrained_by [«Cited»]", lib=CITED) == [
        "error[undefined-name]: `lib` does not declare `Citd`. Did you mean `Cited`?",
        "error[undefined-name]: There is no anchor named `Cited`. Import it from `lib`.",
    ]


def test_a_missing_module_is_one_mistake(beside):
    [message] = beside("import «lbi».{Cited}\n" + FLOW + "run F() constrained_by [Cited]", lib=CITED)
    assert message.startswith("error[undefined-name]: There is no module `lbi`")
    assert message.endswith("Did you mean `lib`?")


def test_a_name_clashes_with_one_in_a_module_even_if_it_is_not_imported(beside):
    assert beside("import lib.{F}\nanchor «Cited» { require: deterministic }", lib=CITED + FLOW) == [
        "error[duplicate-name]: `Cited` is already declared as an anchor in `lib`, which this file's imports reach. "
        "Rename one of them."
    ]


def test_an_import_cycle(beside):
    assert beside("import «lib».{Cited}\n" + FLOW, lib="import main.{F}\n" + CITED) == [
        "error[import-cycle]: This import leads back to this file: `main` → `lib` → `main`. "
        "Move what they share to a third file."
    ]


@pytest.mark.parametrize(
    ("block", "annotation", "expected"),
    [
        ("speculate", "", ["error[weaker-import]"]),
        ("speculate", "@allow_downgrade", ["warning[weaker-import]"]),
        ("believe", "", ["warning[weaker-import]"]),
        ("believe", "@allow_downgrade", []),
        ("know", "", []),
    ],
)
def test_an_import_of_a_weaker_module(beside, block, annotation, expected):
    text = f"import {'«lib»' if expected else 'lib'}.{{F}} {annotation}\n{CITED}"
    assert [line.partition(":")[0] for line in beside(text, lib=f"{block} {{ {FLOW} }}")] == expected


def test_an_import_without_braces():
    assert said("import «policies.Cited»") == [
        "error[invalid-import]: An import lists its names in braces: `import policies.{Cited}`."
    ]


def test_policy_lints_see_imported_anchors(beside):
    lib = "anchor Soft { require: deterministic on_violation: log }\n" + CITED
    [message] = beside("import lib.{Soft, Cited}\n" + FLOW + "run F() constrained_by [«Soft», Cited]", lib=lib)
    assert message.startswith("warning[masked-anchor]")
