"""A change that turns original text into visible text."""

from typing import Literal, NamedTuple

from axon_lsp.runtime.text.addresses import LinkRole

Span = tuple[int, int]
CitationForm = Literal["evidence", "number", "id", "footnote", "link"]


class Citation(NamedTuple):
    form: CitationForm
    names: str
    """What it points to, as written: `a, b` in `[evidence: a, b]`, or a link's target."""
    start: int
    end: int
    """In the original text, since a marker is no part of the visible one."""
    role: LinkRole = "source"


class Edit(NamedTuple):
    start: int
    end: int
    shown: str = ""
    hidden: Span | None = None
    """A part of what is taken out that could carry data. It is kept, after the visible text."""
    citation: Citation | None = None
    style: Literal["bold", "code", "link"] | None = None
    """Set on the edits that open and close a styled run."""
    opens: bool = False
