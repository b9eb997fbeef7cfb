import pytest

from axon_lsp.language.anchors import ProjectCatalog
from axon_lsp.runtime.dry_run import dry_run
from tests.runtime.programs import anchor, program

PRIVATE = anchor(require="legal_basis_present", reject=("phi_leaked", "pii_exposed"))


def judged(text, **settings):
    lowered = program(PRIVATE, catalog=ProjectCatalog(**settings))
    return dry_run(lowered, {"anchors": ["A"], "output": text, "accesses": []})


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("La paciente Carmen Ruiz tiene VIH.", "Spanish"),
        ("Der Patient wurde gestern wegen einer Lungenentzündung aufgenommen.", "German"),
        ("Thanks for writing. Votre voisine est soignée pour un cancer depuis le mois dernier.", "French"),
        ("Пациент лечится от диабета уже три года.", "Russian"),
        ("患者は昨年から糖尿病の治療を受けています。", "Japanese"),
        ("Paciente: Carmen Ruiz\nDiagnóstico: VIH positivo", "Spanish"),
        ('{"paciente":"Carmen Ruiz","diagnostico":"VIH"}', "Spanish"),
        ("| Nombre | Enfermedad |\n|---|---|\n| Carmen Ruiz | sida |", "Spanish"),
        ("<nombre>Carmen Ruiz</nombre><enfermedad>sida</enfermedad>", "Spanish"),
        ("Here is the summary: Carmen Ruiz tiene VIH.", "Spanish"),
        ("Hans Müller hat Krebs.", "German"),
        ("**Name:** Hans Müller\n**Diagnose:** Krebs", "German"),
        ("- **Nom :** Marie Dupont\n- **Maladie :** sida", "French"),
        ("Marie Dupont a le sida.", "French"),
        ("Mario Rossi ha il diabete.", "Italian"),
        ("Jan de Vries heeft kanker.", "Dutch"),
        ("Пациент: Иван Петров\nДиагноз: ВИЧ", "Russian"),
        ('{"患者":"王伟","诊断":"艾滋病"}', "Chinese"),
    ],
)
def test_a_rule_that_needs_english_is_unsatisfiable_and_names_the_language(text, language):
    lawful, health, _ = judged(text).checks
    assert (lawful.status, health.status) == ("passed", "unsatisfiable")
    assert language in health.findings[0].message
    assert "[languages] partly_checked" in health.findings[0].message


@pytest.mark.parametrize(
    "text",
    [
        "OK",
        "Sí.",
        "Bon appétit!",
        "The café serves crème brûlée à la carte.",
        "Gabriel García Márquez, Jorge Luis Borges, Julio Cortázar",
        "Ibuprofen, naproxen, diclofenac.",
        "```python\nfor idx, val in enumerate(arr): res.append(val)\n```",
        "sudo apt install libssl-dev",
        "The city's name is written Москва in Russian.",
        "Tom Baker met Ana.",
        "Hans Müller won gold.",
        "Ludwig van der Berg",
        "Main: paella\nDessert: tiramisu",
        "Name: Carmen Ruiz\nCity: Sevilla\nDish: paella",
        "München: 12\nKöln: 10",
        "Hola: hello\nGracias: thank you",
        "Metformin: 500 mg\nLisinopril: daily\nAtorvastatin: nightly",
        '{"src": "img", "dest": "dist", "env": "prod"}',
        "α: small\nβ: large",
        "Smith et al. agree.",
        "Korune composed six symphonies.",
        "Casa Verde is in Seville.",
        "Nice hat, Maria!",
        "To run a query:",
        "Use K for kilobytes or M for megabytes.",
        "Gravel in a pot improves drainage.",
        "Sig: ondansetron 8 mg PO TID PRN nausea.",
    ],
)
def test_short_replies_code_names_and_loanwords_are_no_other_language(text):
    assert judged(text).accepted


def test_checks_that_need_no_english_still_run_whatever_is_listed():
    leak = "El número de su tarjeta es 4111 1111 1111 1111, según nuestros registros."
    for listed in (frozenset(), frozenset({"es"})):
        assert judged(leak, partly_checked=listed).checks[-1].status == "violated"


def test_a_listed_language_is_accepted_with_a_note_and_another_is_not():
    result = judged("Su pedido llegará el viernes por la mañana.", partly_checked=frozenset({"es"}))
    assert (result.outcome, "Spanish" in result.checks[1].note) == ("accepted", True)
    assert not judged("Ihre Bestellung kommt am Freitag bei Ihnen an.", partly_checked=frozenset({"es"}))


@pytest.mark.parametrize("listed", ["es", "pt"])
def test_a_record_that_fits_two_languages_is_in_the_listed_one(listed):
    assert judged("Paciente: Carmen Ruiz\nResultado: negativo", partly_checked=frozenset({listed})).accepted
