"""What the providers of completions are given, and what they yield."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from axon_lsp.analysis.facts import block_spec
from axon_lsp.language.declarations import BodySpec, FieldSpec, blocks, declarations, statement_fields
from axon_lsp.syntax.cursor import Cursor
from axon_lsp.syntax.prediction import Expected
from axon_lsp.syntax.tree import Edit
from axon_lsp.workspace.source_file import SourceFile
from axon_lsp.workspace.workspace import Workspace

OfferKind = Literal["keyword", "field", "value", "name", "flow", "type", "local", "member", "module", "folder"]


class Offer(NamedTuple):
    label: str
    kind: OfferKind
    detail: str = ""
    documentation: str = ""
    """Markdown."""
    suffix: str = ""
    """What follows the label, such as a field's colon."""
    snippet: str | None = None
    """Stands in for the label and its suffix, where the client takes snippets and the line is otherwise empty."""
    hidden: bool = False
    """It has a meaning here, which hover gives, but is not worth writing: it is present already, or refused."""
    start: int | None = None
    """Where the text that it replaces starts, if that is before the word."""
    opens_list: bool = False
    """It is an item of a list whose `[` is not typed yet."""
    leads_on: bool = False
    """What follows it is chosen from a list too, which the editor should open."""
    only_as_snippet: bool = False
    """Its label is a description, and no word of the language."""
    note: str = ""
    """A few words that show beside the label in every row. `detail` shows only in the chosen one."""
    imports: tuple[Edit, ...] = ()
    """The edits that import it."""


@dataclass
class Request:
    workspace: Workspace
    file: SourceFile
    cursor: Cursor
    looks_in_other_files: bool = False
    is_incomplete: bool = False
    """Set by a provider that left some out, so that the client asks again as the word grows."""


def table_place(expected: Expected, cursor: Cursor) -> tuple[BodySpec | None, FieldSpec | None]:
    """The table's entry for the body that holds the cursor, and for the field there, if it is in one."""
    body: BodySpec | None = None
    field: FieldSpec | None = None
    for frame in expected.frames:
        if frame.kind == "declaration":
            body, field = declarations().get(frame.text), None
        elif frame.kind in ("statement", "step", "run"):
            body, field = statement_fields().get(frame.text), None
        elif frame.kind == "body" and field:
            is_step = field.shape == "agent_step"
            body, field = statement_fields()["step"] if is_step else block_spec(field), None
        elif frame.kind == "body" and frame.rule.spec is blocks()["store_corpus"]:
            body = frame.rule.spec
        elif frame.kind in ("field", "clause") and frame.first < len(cursor.before):
            field = body.by_key.get(frame.text) if body else None
    return body, field


def listed_around(cursor: Cursor) -> set[str]:
    """The other items of the comma-separated list that the cursor is in."""
    listed = set()
    for tokens in (cursor.before[::-1], cursor.after):
        for at in range(0, len(tokens) - 1, 2):
            is_next_key = tokens is cursor.after and at + 2 < len(tokens) and tokens[at + 2].text == ":"
            if tokens[at].text != "," or is_next_key:
                break
            listed.add(tokens[at + 1].value)
    if cursor.previous in ("[", ",", "{") and not cursor.word and cursor.after and cursor.after[0].kind != "PUNCT":
        # A new item ahead of others, whose comma is not typed yet.
        following = cursor.after[: next((at for at, t in enumerate(cursor.after) if t.text in "]}:"), None)]
        listed.update(token.value for token in following)
    return listed
