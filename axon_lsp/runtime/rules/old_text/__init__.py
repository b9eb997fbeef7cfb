"""Reads text as models write it: Markdown, JSON, sentences and words, always with offsets."""
