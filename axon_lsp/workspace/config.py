"""`axon-lsp.toml`. It is data only, and a mistake in one key leaves the others in force."""

import os
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pathspec import GitIgnoreSpec

from axon_lsp.analysis.findings import Severity
from axon_lsp.analysis.outer_codes import INVALID_CONFIG
from axon_lsp.analysis.registry import codes
from axon_lsp.language.anchors import ProjectCatalog, entries
from axon_lsp.language.declarations import declarations
from axon_lsp.language.identifiers import identifier_kinds
from axon_lsp.language.natural_languages import language_code, language_names
from axon_lsp.language.prose import closest, did_you_mean, one_of, quoted
from axon_lsp.language.toml_text import Key, Mistake, TomlText
from axon_lsp.syntax.tokens import BYTE_ORDER_MARK, is_name
from axon_lsp.workspace import disk

FILE_NAME = "axon-lsp.toml"
FORMAT = 1

_TABLES = ("severity", "catalog", "patterns", "allow", "citations", "privacy", "languages")
_KEYS = ("modules_root", "exclude", *_TABLES, "format")
_LEVELS = (*Severity, "off")
_CITATION_FORMS = ("number", "id", "footnote", "link")
_CATALOGS = ("require", "reject", "on_violation", "legal_basis")


@dataclass(frozen=True)
class Config:
    path: Path | None = None
    modules_root: Path | None = None
    exclude: GitIgnoreSpec | None = None
    severity: Mapping[str, Severity | None] = field(default_factory=dict)
    """None switches a code off."""
    catalog: ProjectCatalog = field(default_factory=ProjectCatalog)
    problems: tuple[Mistake, ...] = ()
    """In the order of the text."""

    @property
    def complaints(self) -> list[str]:
        """Each problem with its file and line, for where it cannot be marked."""
        return [f"{self.path}:{place.line + 1}: {message}" for message, place in self.problems]

    def excludes(self, path: Path, *, is_folder: bool = False) -> bool:
        if self.exclude is None or self.path is None or not path.is_relative_to(self.path.parent):
            return False
        return self.exclude.match_file(path.relative_to(self.path.parent).as_posix() + "/" * is_folder)


NO_CONFIG = Config()


class Configs:
    """Finds the nearest file above a path, and rereads one only when it changes."""

    def __init__(self, unsaved: Mapping[Path, str] | None = None) -> None:
        self._unsaved = {} if unsaved is None else unsaved
        self._loaded: dict[Path, tuple[object, Config]] = {}
        self._candidates: dict[Path, list[Path]] = {}

    def for_folder(self, folder: Path) -> Config:
        if folder not in self._candidates:
            self._candidates[folder] = [above / FILE_NAME for above in (folder, *folder.parents)]
        for path in self._candidates[folder]:
            text = self._unsaved.get(path)
            version = disk.stamp(path) if text is None else text
            if version is not None:
                known = self._loaded.get(path)
                if known is None or known[0] != version:
                    known = self._loaded[path] = version, load_config(path, text)
                return known[1]
        return NO_CONFIG

    def forget(self) -> None:
        """Drops what was read, of which some also rests on other files: whether `modules_root` exists."""
        self._loaded.clear()
        self._candidates.clear()


def load_config(path: Path, unsaved: str | None = None) -> Config:
    try:
        toml = TomlText(disk.read_text(path).removeprefix(BYTE_ORDER_MARK) if unsaved is None else unsaved)
    except disk.Unreadable as error:
        return Config(path, problems=(Mistake(f"The file cannot be read. {error}"),))
    return Config(path, problems=(toml.mistake,)) if toml.mistake else _Reader(path, toml).read()


class _Reader:
    def __init__(self, path: Path, toml: TomlText) -> None:
        self._path = path
        self._toml = toml
        self._problems: list[Mistake] = []

    def read(self) -> Config:
        table = self._toml.values
        self._known(table, (), _KEYS, "a setting")
        if table.get("format", FORMAT) != FORMAT:
            self._bad_value(("format",), f"must be {FORMAT}. A newer file needs a newer axon-lsp.")
        for name in _TABLES:
            self._take_out_misplaced_settings(table, name)
        open_catalogs = {name for spec in declarations().values() for name, row in spec.fields.items() if row.values}
        registered = self._lists(table, "catalog")
        registered = self._known(registered, ("catalog",), _CATALOGS, "a catalog", also=open_catalogs)
        for key in ("require", "reject", "on_violation"):
            for index, value in enumerate(registered.get(key, ())):
                if not is_name(value):
                    complaint = f"has {quoted(value)}, which cannot be written as a name in AXON."
                    self._bad_value(("catalog", key, index), complaint)
        patterns = self._lists(table, "patterns")
        for name in [name for name in patterns if not is_name(name) or not patterns[name]]:
            self._bad_key(("patterns", name), "needs a name that can stand in `reject`, and at least one phrase.")
            del patterns[name]
        rejects = ProjectCatalog(registered, patterns).values("reject")
        allow = self._known(self._lists(table, "allow"), ("allow",), rejects, "an anti-pattern")
        for name in entries("require").keys() & patterns.keys():
            self._bad_key(("patterns", name), "has the name of a grounding rule. Choose another.")
        root, exclude, severity = self._root(table), self._exclude(table), self._severity(table)
        catalog = ProjectCatalog(
            registered,
            patterns,
            allow,
            ignored_identifiers=self._choices(table, "privacy", "ignore", identifier_kinds(), "a kind of identifier"),
            citation_forms=self._choices(table, "citations", "forms", _CITATION_FORMS, "a form of citation"),
            partly_checked=self._choices(table, "languages", "partly_checked", language_names(), "a language's code"),
        )
        problems = tuple(sorted(self._problems, key=lambda problem: problem.place))
        return Config(self._path, root, exclude, severity, catalog, problems)

    def _bad_key(self, key: Key, complaint: str) -> None:
        self._problems.append(Mistake(_about(key, complaint), self._toml.place_of_key(key)))

    def _bad_value(self, key: Key, complaint: str) -> None:
        """`key` may end in an index, to mark one item of a list."""
        self._problems.append(Mistake(_about(key, complaint), self._toml.place_of_value(key)))

    def _take_out_misplaced_settings(self, table: dict[str, Any], name: str) -> None:
        """A line added at the end of the file joins the last table, where `exclude` would pass for an anti-pattern."""
        section = table.get(name)
        for key in ("modules_root", "exclude"):
            if isinstance(section, dict) and section.pop(key, None) is not None:
                self._bad_key((name, key), "is a setting of the whole file. Move it above the first `[table]` line.")

    def _known(
        self, table: dict[str, Any], holder: Key, keys: Iterable[str], noun: str, also: Iterable[str] = ()
    ) -> dict[str, Any]:
        keys = tuple(keys)
        known = {*keys, *also}
        for key in table.keys() - known:
            advice = did_you_mean(closest(key, known), f"Use {one_of(keys)}." if len(keys) < 12 else "")
            self._bad_key((*holder, key), f"is not {noun}. {advice}")
        return {key: value for key, value in table.items() if key in known}

    def _section(self, table: dict[str, Any], name: str) -> dict[str, Any]:
        section = table.get(name, {})
        if not isinstance(section, dict):
            self._bad_value((name,), f"must be a table: `[{name}]`.")
            return {}
        return section

    def _strings(self, key: Key, value: object) -> tuple[str, ...] | None:
        if isinstance(value, list):
            wrong = [index for index, item in enumerate(value) if not (isinstance(item, str) and item.strip())]
            if not wrong:
                return tuple(value)
            key = (*key, wrong[0])
        self._bad_value(key, 'must be a list of strings, none of them blank, such as `["a", "b"]`.')
        return None

    def _lists(self, table: dict[str, Any], name: str) -> dict[str, tuple[str, ...]]:
        read = {key: self._strings((name, key), value) for key, value in self._section(table, name).items()}
        return {key: strings for key, strings in read.items() if strings is not None}

    def _choices(self, table: dict[str, Any], name: str, key: str, known: Collection[str], noun: str) -> frozenset[str]:
        """A table's one setting, which lists words from `known`."""
        section = self._known(self._section(table, name), (name,), (key,), f"a setting of `[{name}]`")
        words = self._strings((name, key), section.get(key, [])) or ()
        for index, word in enumerate(words):
            if word not in known:
                guess = language_code(word) if name == "languages" else closest(word, known)
                advice = did_you_mean(guess, f"Use {one_of(known)}.")
                self._bad_value((name, key, index), f"has {quoted(word)}, which is not {noun}. {advice}")
        return frozenset(words).intersection(known)

    def _root(self, table: dict[str, Any]) -> Path | None:
        written = table.get("modules_root")
        if written is None:
            return None
        root = Path(os.path.normpath(self._path.parent / written)) if isinstance(written, str) else None
        if root is None or not os.path.isdir(root):  # noqa: PTH112 (pathlib's raises on a name that is too long)
            self._bad_value(("modules_root",), "must be the path of a folder that exists, relative to this file.")
            return None
        return root

    def _exclude(self, table: dict[str, Any]) -> GitIgnoreSpec | None:
        patterns = self._strings(("exclude",), table.get("exclude", [])) or ()
        for index, pattern in enumerate(patterns):
            try:
                GitIgnoreSpec.from_lines([pattern])
            except (ValueError, re.error) as error:
                self._bad_value(("exclude", index), f"holds a pattern that is not valid: {error}")
                return None
        return GitIgnoreSpec.from_lines(patterns) if patterns else None

    def _severity(self, table: dict[str, Any]) -> dict[str, Severity | None]:
        levels: dict[str, Severity | None] = {}
        for code, level in self._known(self._section(table, "severity"), ("severity",), codes(), "a code").items():
            if code == INVALID_CONFIG.name:
                self._bad_key(("severity", code), "cannot be set: a mistake in this file is always an error.")
            elif level in _LEVELS:
                levels[code] = None if level == "off" else Severity(level)
            else:
                self._bad_value(("severity", code), f"must be {one_of(_LEVELS)}.")
        return levels


def _about(key: Key, complaint: str) -> str:
    return f"{quoted('.'.join(part for part in key if isinstance(part, str)))} {complaint}".strip()
