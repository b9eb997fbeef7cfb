"""Files, unsaved text, configuration and imports: all that joins the analysis to the disk."""
