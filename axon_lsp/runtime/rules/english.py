"""What becomes of a check that needs English, and has found nothing in a text that is not."""

from dataclasses import replace

from axon_lsp.language.natural_languages import language_names
from axon_lsp.runtime.rules.subject import Subject
from axon_lsp.runtime.text.language import foreign_sentences
from axon_lsp.runtime.values.judgement import Judgement


def unless_foreign(passed: Judgement, rule: str, subject: Subject) -> Judgement:
    foreign = subject.document.derived(foreign_sentences)
    findings = tuple(
        subject.document.finding(
            sentence.start,
            sentence.end,
            f"This is in {language_names()[code]}, and `{rule}` can only be fully checked in English. To accept it on "
            f'the checks that need no English, add "{code}" to `[languages] partly_checked` in axon-lsp.toml.',
        )
        for code, sentence in foreign.items()
        if code not in subject.catalog.partly_checked
    )
    if findings:
        return Judgement("unsatisfiable", findings)
    names = " and ".join(language_names()[code] for code in foreign)
    return replace(passed, note=f"What is in {names} got only the checks that need no English.") if foreign else passed
