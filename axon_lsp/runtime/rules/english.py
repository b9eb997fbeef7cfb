"""What becomes of a check that needs English, and has found nothing in a text that is not."""

from dataclasses import replace

from axon_lsp.language.natural_languages import language_names
from axon_lsp.runtime.rules.subject import Subject
from axon_lsp.runtime.text.language import foreign_sentences
from axon_lsp.runtime.text.sentence import Sentence
from axon_lsp.runtime.text.short_language import short_foreign
from axon_lsp.runtime.values.judgement import Judgement


def unless_foreign(passed: Judgement, rule: str, subject: Subject) -> Judgement:
    foreign = _languages(subject)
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


def _languages(subject: Subject) -> dict[str, Sentence]:
    found = dict(subject.document.derived(foreign_sentences))
    placed = [sentence.start for sentence in found.values()]
    for codes, sentence in subject.document.derived(short_foreign):
        # Of the languages that a few words fit, one that the text or the project already has is the likeliest.
        known = (code for code in codes if code in found or code in subject.catalog.partly_checked)
        if sentence.start not in placed:
            found.setdefault(next(known, codes[0]), sentence)
    return found
