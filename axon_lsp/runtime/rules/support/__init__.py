"""Whether evidence supports a claim: a score, and a few vetoes."""
