"""The fix that a diagnostic carries, fitted to the text around it."""

import re
from dataclasses import replace

from axon_lsp.syntax.tree import Edit, Fix
from axon_lsp.workspace.diagnostics import Diagnostic

_NOT_A_COMMENT = re.compile(r"\d|[^\r\n]*\r(?!\n)")


def attached_fix(diagnostic: Diagnostic, text: str) -> Fix | None:
    if (fix := diagnostic.fix) is None:
        return None
    safe = fix.safe and not any(_is_doubtful_comment(edit, text) for edit in fix.edits)
    return replace(fix, edits=tuple(_keep_words_apart(edit, text) for edit in fix.edits), safe=safe)


def _keep_words_apart(edit: Edit, text: str) -> Edit:
    """Taking the `;` out of `a;b` must not make one word of two."""
    if edit.text or not edit.start or text[edit.start] not in ";,:":
        return edit
    neighbours = text[edit.start - 1] + text[edit.end : edit.end + 1]
    return edit._replace(text=" ") if len(neighbours) == 2 and f"_{neighbours}".isidentifier() else edit


def _is_doubtful_comment(edit: Edit, text: str) -> bool:
    """The `#` of `C#` or `#42` may be no comment, and where lines end in CR alone `//` would hide those below."""
    if edit.text != "//":
        return False
    is_glued = edit.start > 0 and not text[edit.start - 1].isspace()
    return is_glued or _NOT_A_COMMENT.match(text, edit.end) is not None
