"""Drugs, conditions and doses, as the medical anti-patterns find them in text."""
