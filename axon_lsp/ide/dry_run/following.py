"""Keeps an open dry run on its anchor or `run` while that is renamed, by a command or a key at a time."""

from typing import Any

from axon_lsp.ide.dry_run.targets import Target, target_of

Json = dict[str, Any]

_NAMING_FIELDS = ("anchors", "run", "persona")


def follow(targets: list[Target], selection: Json, bookmark: object) -> tuple[Json, object]:
    """The selection as it now reads, and the bookmark to give next time.

    A bookmark is the selections of the file's targets when this one was last among them. A name that is gone has been
    renamed if a new one stands in its place.
    """
    now = [dict(target.selection) for target in targets]
    before = [each for each in bookmark if isinstance(each, dict)] if isinstance(bookmark, list) else []
    followed, is_lost = dict(selection), False
    for field in _NAMING_FIELDS:
        old, new = _names(before, field), _names(now, field)
        pairs = zip(old, new, strict=True) if len(old) == len(new) else ()
        renamed = {was: name for was, name in pairs if was not in new and name not in old}
        names = [renamed.get(name, name) for name in _names([selection], field)]
        is_lost |= field != "persona" and not set(names) <= set(new)
        if names != _names([selection], field):
            followed[field] = names if field == "anchors" else names[0]
    # One anchor goes with the persona that its lens would give it now.
    target = target_of(targets, followed)
    return dict(target.selection) if target else followed, before if is_lost else now


def _names(selections: list[Json], field: str) -> list[str]:
    values = (selection.get(field) for selection in selections)
    listed = (name for value in values for name in (value if isinstance(value, list) else [value]))
    return [name for name in listed if isinstance(name, str)]
