"""A team's own rule, for the anchor `FitsInAText` of alerts.axon.

A host program passes it to `load(..., rules=rules)`. `--host` gives `dry-run`, `test` and `replay` the same verdicts.
"""

from axon_lsp.runtime import Emission, Finding, Judgement

LONGEST_MESSAGE = 160


def fits_in_a_text_message(emission: Emission) -> Judgement:
    if len(emission.text) <= LONGEST_MESSAGE:
        return Judgement("passed")
    excess = Finding(LONGEST_MESSAGE, len(emission.text), f"A text message ends after {LONGEST_MESSAGE} characters.")
    return Judgement("violated", (excess,))


rules = {"fits_in_a_text_message": fits_in_a_text_message}
