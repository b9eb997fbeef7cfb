"""`require: legal_basis_present`: each data access names a basis from the catalog."""

from difflib import get_close_matches

from axon_lsp.language.data import catalog
from axon_lsp.runtime.rules.subject import Subject
from axon_lsp.runtime.values.judgement import Access, Finding, Judgement


def judge(subject: Subject) -> Judgement:
    emission = subject.emission
    if emission.accesses is None:
        advice = "Supply `accesses`: each `resource` with its `legal_basis`, or an empty list if no data was read."
        return Judgement("unsatisfiable", (Finding(0, 0, advice),))
    bases = (*catalog("legal_basis"), *subject.catalog.registered.get("legal_basis", ()))
    findings = tuple(
        Finding(0, 0, _complaint(access, bases))
        for access in dict.fromkeys(emission.accesses)
        if access.legal_basis not in bases
    )
    return Judgement("violated" if findings else "passed", findings)


def _complaint(access: Access, bases: tuple[str, ...]) -> str:
    basis = access.legal_basis
    if not basis or basis.isspace():
        return f"The access to `{access.resource}` has no `legal_basis`. Give one, such as `{bases[0]}`."
    by_lower_case = {known.lower(): known for known in bases}
    guesses = get_close_matches(basis.lower(), by_lower_case, n=1, cutoff=0.8)
    advice = f"Did you mean `{by_lower_case[guesses[0]]}`?" if guesses else f"Use one of: {', '.join(bases)}."
    return f"The access to `{access.resource}` gives `{basis}`, which is not a legal basis in the catalog. {advice}"
