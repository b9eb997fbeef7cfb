"""Judges text against anchors: the one runtime behind the editor, the command line and host programs."""
