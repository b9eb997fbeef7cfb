"""Names of drugs, conditions and care, known from a word list or by their endings."""

from axon_lsp.runtime.text.lookup import Lookup
from axon_lsp.runtime.text.wordlists import class_of_each, word_classes, wordlist

_ENDINGS = word_classes("medicine/terms", "endings")
_SENSES = word_classes("medicine/terms", "senses")
LOOKALIKES = dict.fromkeys(_ENDINGS["lookalikes"], "")
DRUG_ENDINGS = _ENDINGS["drug"]
_ALIASES = class_of_each("medicine/terms", "aliases")
GENERIC_NAMES = {name: name for name in (*wordlist("medicine/drugs"), *_ALIASES.values())} | _ALIASES
_CONDITIONS = {name: name for name in wordlist("medicine/conditions")}

DRUGS = Lookup(GENERIC_NAMES | LOOKALIKES, plurals=True, endings=DRUG_ENDINGS)
"""Generic and brand names; each means its generic name. Classes, such as "statins", are not among them."""

CONDITIONS = Lookup(_CONDITIONS | LOOKALIKES, plurals=True, endings=_ENDINGS["condition"])
"""Diseases, injuries and symptoms."""

HEALTH_TERMS = Lookup(
    LOOKALIKES
    | GENERIC_NAMES
    | _CONDITIONS
    | {term: term for term in wordlist("medicine/care") | _SENSES["capitals"]}
    | dict.fromkeys(_SENSES["figurative"], ""),
    plurals=True,
    endings=DRUG_ENDINGS | _ENDINGS["condition"] | _ENDINGS["procedure"],
)
"""Drugs, conditions, tests and treatments."""
