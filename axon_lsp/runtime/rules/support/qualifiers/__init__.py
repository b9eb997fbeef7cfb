"""What keeps a sentence of the evidence from being plain fact, kind by kind."""
