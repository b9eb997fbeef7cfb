"""The script that a child starts as, perhaps in a team's own Python: `launcher.py MODULE CACHE_TAG [LIBRARIES...]`.

It takes axon_lsp from beside itself, so that both ends of the channel are one version, and everything else from that
Python. It must parse in one that is too old, in order to say so.
"""

import importlib
import importlib.util
import os
import sys
from pathlib import Path

GREETING = b"\naxon-lsp child: "
"""Starts a line that says why the child cannot run, or is otherwise empty. Start-up files may print before it."""

_OLDEST_PYTHON = (3, 11)


def _obstacle(shares_libraries: bool) -> str:
    version = ".".join(map(str, sys.version_info[:2]))
    if sys.version_info < _OLDEST_PYTHON:
        return f"is Python {version}, and axon-lsp needs 3.11 or later. Choose another."
    if not shares_libraries and importlib.util.find_spec("axon_lsp") is None:
        return f"is Python {version}, which cannot borrow the server's libraries. Install axon-lsp in it."
    return ""


def _take_our_package() -> None:
    spec = importlib.util.spec_from_file_location("axon_lsp", Path(__file__).parents[2] / "__init__.py")
    assert spec and spec.loader
    sys.modules["axon_lsp"] = package = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(package)


def _main(module: str, cache_tag: str, *libraries: str) -> None:
    # Private copies, so that a host which prints or reads its input cannot touch the channel.
    source, sink = os.dup(0), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    os.environ.pop("PYTHONSAFEPATH", None)
    shares_libraries = sys.implementation.cache_tag == cache_tag
    obstacle = _obstacle(shares_libraries)
    os.write(sink, GREETING + obstacle.encode() + b"\n")
    if obstacle:
        return
    if shares_libraries:
        sys.path += [folder for folder in libraries if folder not in sys.path]
    _take_our_package()
    importlib.import_module("axon_lsp.server.children.channel").attend(module, source, sink)


if __name__ == "__main__":
    _main(*sys.argv[1:])
elif __name__ == "__mp_main__":
    # A worker that is spawned, not forked.
    _take_our_package()
