"""Tells everyday words from rare ones, by wordfreq's small English list."""

from functools import cache


def commonness(word: str) -> float:
    """On the Zipf scale: 6 for "people", 4 for "garlic", and 0 for any word rarer than 3, such as "amoxicillin"."""
    return common_words().get(word, 0.0)


def is_everyday(word: str) -> bool:
    """True of "fasting", and not of "reyes"."""
    return common_words().get(word, 0.0) >= 3.5


@cache
def common_words() -> dict[str, float]:
    """Each with its `commonness`."""
    # The import takes a third of a second, which many verdicts can be spared.
    from wordfreq import get_frequency_list

    return {word: 9 - band / 100 for band, words in enumerate(get_frequency_list("en", "small")) for word in words}
