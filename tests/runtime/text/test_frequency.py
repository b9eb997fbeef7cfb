"""The list of common words is read from wordfreq's file, without its code."""

from wordfreq import get_frequency_dict, zipf_frequency

from axon_lsp.runtime.text.frequency import common_words, commonness


def test_the_list_is_the_one_that_wordfreq_gives():
    assert common_words().keys() == get_frequency_dict("en", "small").keys()
    assert round(commonness("garlic"), 2) == zipf_frequency("garlic", "en", "small")
