"""Tells everyday words from rare ones, by wordfreq's small English list."""

import gzip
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
    # Importing wordfreq costs far more time and memory than its list does, so only the file is read.
    package = find_spec("wordfreq")
    assert package and package.origin, "wordfreq is a dependency"
    packed = (Path(package.origin).with_name("data") / "small_en.msgpack.gz").read_bytes()
    _header, *bands = msgpack.unpackb(gzip.decompress(packed))
    zipf = [9 - band / 100 for band in range(len(bands))]
    return {word: zipf[band] for band, words in enumerate(bands) for word in words}
