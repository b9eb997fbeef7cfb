"""Checks and reads what a caller gives: a case, its evidence, and JSON lines."""
