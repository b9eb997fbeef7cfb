import subprocess
import sys
from typing import get_args

import grimp
import pytest

from axon_lsp.ide.completion.complete import complete
from axon_lsp.ide.formatting.formatter import format_document
from axon_lsp.syntax.grammar import rules
from axon_lsp.syntax.kinds import NodeKind
from tests.marked import open_marked, summary

MADE_BY_THE_PARSER = {"body", "skipped", "junk", "open", "close", "end", "keyword", "word", "string", "number", "bool"}


def test_the_kinds_of_node_are_those_of_the_grammar():
    of_rules = {rule.kind for rule in rules().values() if getattr(rule, "kind", None)}
    assert set(get_args(NodeKind)) == of_rules | MADE_BY_THE_PARSER


def test_parsing_leaves_the_recursion_limit_of_a_host_as_it_was():
    script = (
        "import sys; sys.setrecursionlimit(300)\n"
        "from axon_lsp.analysis.file_analysis import FileAnalysis\n"
        "print(FileAnalysis('flow F(x: Bool) {' + 'if x {' * 62 + '}' * 63).findings(), sys.getrecursionlimit())"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    assert (done.stdout, done.stderr) == ("{} 300\n", "")


@pytest.mark.parametrize(("opener", "closer"), [("if x {\n", "}\n"), ("step S { par {\n", "} }\n")])
def test_the_deepest_text_needs_no_more_than_the_usual_limit(opener, closer):
    levels = 62 // opener.count("{")
    workspace, file, offset = open_marked(f"flow F(x: Bool) {{\n{opener * levels}$0 ?\n{closer * levels}}}")
    assert summary(file) == [("error", "syntax", "?")]
    assert "step" in [item.offer.label for item in complete(workspace, file, offset).items]
    file.analysis.set_text(file.text.replace("?", ""))
    assert format_document(file)


def test_no_modules_of_the_parser_or_the_analysis_import_each_other():
    graph = grimp.build_graph("axon_lsp", cache_dir=None)
    modules = graph.find_descendants("axon_lsp.syntax") | graph.find_descendants("axon_lsp.analysis")
    imports = [(module, other) for module in modules for other in graph.find_modules_directly_imported_by(module)]
    assert [(module, other) for module, other in imports if graph.chain_exists(other, module)] == []
