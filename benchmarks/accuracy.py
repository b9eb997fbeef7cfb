"""Every accuracy figure, from one run: `make accuracy`."""

import sys
from itertools import chain

from benchmarks import blocked_answers, corpus_accuracy, identifier_accuracy, pattern_accuracy, support_accuracy
from benchmarks.shared_data import CORPUS, RUNTIME_DATA
from benchmarks.table import print_table

if __name__ == "__main__":
    if not (CORPUS.is_dir() and RUNTIME_DATA.is_dir()):
        sys.exit("The labelled public data is missing. Set AXON_SHARED_DATA to the folder that holds `corpus/`.")
    parts = (corpus_accuracy, support_accuracy, blocked_answers, identifier_accuracy, pattern_accuracy)
    print_table(chain.from_iterable(part.rows() for part in parts))
