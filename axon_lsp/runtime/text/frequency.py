"""Tells everyday words from rare ones, by wordfreq's small lists."""

import gzip
from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import msgpack


def commonness(word: str) -> float:
    """On the Zipf scale: 6 for "people", 4 for "garlic", and 0 for any word rarer than 3, such as "amoxicillin"."""
    return common_words().get(word, 0.0)


def is_everyday(word: str) -> bool:
    """True of "fasting", and not of "reyes"."""
    return common_words().get(word, 0.0) >= 3.5


@cache
def common_words() -> dict[str, float]:
    """Each with its `commonness`."""
    return {word: zipf for zipf, words in bands("en") for word in words}


def bands(language: str) -> Iterator[tuple[float, list[str]]]:
    """A language's words by their Zipf value, commonest first. The rest of the file is not read until asked for."""
    # Importing wordfreq costs far more time and memory than its list does, so only the file is read.
    package = find_spec("wordfreq")
    assert package and package.origin, "wordfreq is a dependency"
    with gzip.open(Path(package.origin).with_name("data") / f"small_{language}.msgpack.gz") as packed:
        unpacker = msgpack.Unpacker(packed, read_size=2**14)
        count = unpacker.read_array_header() - 1
        unpacker.skip()
        for band in range(count):
            yield 9 - band / 100, unpacker.unpack()
