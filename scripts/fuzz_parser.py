"""Fuzzes the parser and the checks: `pip install atheris`, then `python -m scripts.fuzz_parser SEED_FOLDER`.

An input is a program. It must not crash, and retyping a stretch of it must give what a fresh parse gives.
"""

import logging
import sys
import zlib

import atheris

with atheris.instrument_imports(include=["axon_lsp"]):
    from axon_lsp.analysis.file_analysis import FileAnalysis
    from axon_lsp.analysis.registry import codes

    codes()


class _Raise(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        raise AssertionError(record.getMessage())


def _findings(analysis: FileAnalysis) -> list[object]:
    document, found = analysis.document, analysis.findings()
    assert "".join(segment.text for segment in document.segments) == document.text
    for segment, findings in found.items():
        assert all(0 <= finding.start <= finding.end <= len(segment.text) for finding in findings)
    return [(segment.text, found.get(segment)) for segment in document.segments]


def try_input(data: bytes) -> None:
    text = data.decode(errors="ignore")
    start = zlib.crc32(data) % (len(text) + 1)
    end = min(start + 1 + start % 7, len(text))
    edited = FileAnalysis(text[:start] + text[end:])
    _findings(edited)
    edited.edit(start, start, text[start:end])
    assert _findings(edited) == _findings(FileAnalysis(text))


if __name__ == "__main__":
    logging.getLogger("axon_lsp").addHandler(_Raise())
    atheris.Setup(sys.argv, try_input)
    atheris.Fuzz()
