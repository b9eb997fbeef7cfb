"""Decides whether a chunk supports a claim, by comparing their words."""
