"""Every speed figure, from one run: `make benchmark`."""

from itertools import chain

from benchmarks import keystrokes, replay_scale, runtime_speed, scale
from benchmarks.table import print_table

if __name__ == "__main__":
    print_table(chain(keystrokes.rows(), scale.rows(), runtime_speed.rows(), replay_scale.rows()))
