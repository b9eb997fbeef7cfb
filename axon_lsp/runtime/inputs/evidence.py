"""Evidence chunks: inline, from a JSONL file, or from text and Markdown files."""

import os
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from pathlib import Path, PurePath

from axon_lsp.language.prose import closest, quoted
from axon_lsp.runtime.inputs import fields
from axon_lsp.runtime.inputs.json_lines import read_lines
from axon_lsp.runtime.values.judgement import Chunk
from axon_lsp.runtime.values.refusal import Refusal

TEXT_SUFFIXES = (".txt", ".text", ".md", ".markdown")
MAX_EVIDENCE_CHARACTERS = 32 << 20
_CHUNK_KEYS = ("id", "source", "text")


def read_chunk(value: object, field: str) -> Chunk:
    if isinstance(value, Chunk):
        value = vars(value)
    if not isinstance(value, Mapping):
        raise fields.wrong_type(field, "an object with `id` and `text`", value)
    given = {key: value[key] for key in _CHUNK_KEYS if value.get(key) is not None}
    # Retrievers add keys of their own, such as `score`. Only a misspelling of ours is a mistake.
    absent = [key for key in _CHUNK_KEYS if key not in given]
    for key in value:
        if key not in _CHUNK_KEYS and (guess := closest(str(key), absent)):
            raise Refusal(f"{quoted(f'{field}.{key}')} is not a field here. Did you mean `{guess}`?")
    text = fields.required(given, field, "text", fields.string)
    source = fields.optional(given, field, "source", _label)
    identifier = source if source and "id" not in given else fields.required(given, field, "id", _label)
    if not identifier.strip():
        raise Refusal(f"`{field}.id` is blank. Give the chunk a name that a citation can use.")
    return Chunk(identifier, source if source and source.strip() else identifier, text)


def _label(value: object, field: str) -> str:
    is_row_number = isinstance(value, int) and not isinstance(value, bool) and value.bit_length() <= 128
    return str(value) if is_row_number else fields.string(value, field)


def within_limit(chunks: Iterable[Chunk]) -> tuple[Chunk, ...]:
    kept, size = [], 0
    for chunk in chunks:
        size += len(chunk.text) + len(chunk.id)
        if size > MAX_EVIDENCE_CHARACTERS:
            raise Refusal(
                f"`evidence` is over the limit of {MAX_EVIDENCE_CHARACTERS >> 20} MB. Give only what was retrieved."
            )
        kept.append(chunk)
    return tuple(kept)


class EvidenceFiles:
    """Loads the evidence paths of cases, and remembers the last few, since a batch of cases tends to share them."""

    def __init__(self, base: Path | None = None, confine: Path | None = None) -> None:
        self._base = base
        self._confine = None if confine is None else Path(os.path.realpath(confine))
        self._remembered = lru_cache(maxsize=4)(self._load)

    def __call__(self, path: str, field: str) -> tuple[Chunk, ...]:
        if self._base is None:
            raise Refusal(f"`{field}` is a path, and there is no folder to read it from here. Give the chunks inline.")
        if not path.strip() or "\0" in path:
            raise Refusal(f"`{field}` must be a list of chunks or a path, but it is {quoted(path)}.")
        try:
            return self._remembered(self._base / path)
        except OSError as error:
            raise Refusal(f"`{field}`: cannot read {error.filename or path}: {error.strerror}.") from None
        except Refusal as refusal:
            raise Refusal(f"`{field}`: {refusal}") from None

    def _load(self, path: Path) -> tuple[Chunk, ...]:
        self._check_inside(path)
        if path.is_dir():
            return within_limit(self._folder(path))
        if self._confine is not None and path.exists() and not path.is_file():
            raise Refusal(f"{path} is not a regular file.")
        if path.suffix.lower() in TEXT_SUFFIXES:
            return (_text_chunk(path, PurePath(path.name)),)
        return within_limit(_jsonl_chunks(path))

    def _check_inside(self, path: Path) -> None:
        if self._confine is not None and not Path(os.path.realpath(path)).is_relative_to(self._confine):
            raise Refusal(f"{path} leads outside the open folder, so it is not read. Move the evidence inside.")

    def _folder(self, folder: Path) -> Iterator[Chunk]:
        files = list(_visible_files(folder))
        texts = [file for file in files if file.suffix.lower() in TEXT_SUFFIXES]
        if files and not texts:
            raise Refusal(f"{folder} has no file that ends in {', '.join(TEXT_SUFFIXES)}. Name a JSONL file itself.")
        for file in texts:
            self._check_inside(file)
            if not file.is_file():
                raise Refusal(f"{file} is not a regular file.")
            yield _text_chunk(file, file.relative_to(folder))


def _visible_files(folder: Path) -> Iterator[Path]:
    def fail(error: OSError) -> None:
        raise error

    for parent, folders, names in os.walk(folder, onerror=fail):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield from (Path(parent, name) for name in sorted(names) if not name.startswith("."))


def _text_chunk(file: Path, name: PurePath) -> Chunk:
    """One chunk for the whole file. A citation may give its name with the suffix (the id) or without (the source)."""
    try:
        with file.open(encoding="utf-8-sig") as stream:
            text = stream.read(fields.MAX_TEXT_CHARACTERS + 1)
    except UnicodeDecodeError:
        raise Refusal(f"{file} is not UTF-8. Save it as UTF-8.") from None
    if "\0" in text:
        raise Refusal(f"{file} holds NUL bytes, so it is not UTF-8 text. Save it as UTF-8.")
    if len(text) > fields.MAX_TEXT_CHARACTERS:
        raise fields.too_long(str(file))
    return Chunk(fields.string(name.as_posix(), "the file's name"), name.with_suffix("").as_posix(), text)


def _jsonl_chunks(file: Path) -> Iterator[Chunk]:
    with file.open("rb") as stream:
        for line in read_lines(stream):
            try:
                yield read_chunk(line.value(), "chunk")
            except Refusal as refusal:
                raise Refusal(f"{file}, line {line.number}: {refusal} A JSONL file has one chunk a line.") from None
