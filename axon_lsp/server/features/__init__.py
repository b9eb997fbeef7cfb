"""Thin handlers, each loaded when `methods.py` first needs it."""
