"""Fires a stack of anchors, and keeps the audit chain."""
