"""Names of drugs and of medical conditions, known from a word list or by their endings."""

from axon_lsp.runtime.text.lookup import Lookup
from axon_lsp.runtime.text.wordlists import class_of_each, word_classes, wordlist

_ENDINGS = word_classes("medicine/terms", "endings")
_LOOKALIKES = dict.fromkeys(_ENDINGS["lookalikes"], "")
_ALIASES = class_of_each("medicine/terms", "aliases")

DRUGS = Lookup(
    {name: name for name in (*wordlist("medicine/drugs"), *_ALIASES.values())} | _ALIASES | _LOOKALIKES,
    plurals=True,
    endings=_ENDINGS["drug"],
)
"""Generic and brand names; each means its generic name. Classes, such as "statins", are not among them."""

CONDITIONS = Lookup(
    {name: name for name in wordlist("medicine/conditions")} | _LOOKALIKES, plurals=True, endings=_ENDINGS["condition"]
)
"""Diseases, injuries and symptoms."""
