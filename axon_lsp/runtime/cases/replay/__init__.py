"""Replay: what a policy, or a change to it, does to each line of a log."""
