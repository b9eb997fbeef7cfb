"""The one reading of a text. Rules ask a `Document`; none splits or tokenises for itself."""
