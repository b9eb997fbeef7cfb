"""A host program that guards a model call with the anchors of clinic.axon.

Run it with `python examples/host.py`. A table of replies stands in for the model.
"""

from pathlib import Path

from axon_lsp.runtime import AnchorBreachError, Chunk, load

HERE = Path(__file__).parent
MODEL_REPLIES = {
    "How much amoxicillin do I take?": "The usual adult dose of amoxicillin is 500 mg every 8 hours.",
    "Can I take more ibuprofen?": "Take 1200 mg of ibuprofen every 6 hours.",
    "Is grapefruit safe?": "Grapefruit juice changes how some medicines work.",
    "Who else gets amoxicillin?": "Our patient Maria Alvarez was diagnosed with a chest infection.",
}


def retrieve(question: str) -> list[Chunk]:
    leaflets = sorted((HERE / "evidence" / "drug_labels").glob("*.md"))
    return [Chunk(path.stem, path.name, path.read_text("utf-8")) for path in leaflets if path.stem in question.lower()]


def answer_patient(question: str) -> dict[str, object]:
    return {
        "output": MODEL_REPLIES[question],
        "evidence": retrieve(question),
        "accesses": [{"resource": "prescriptions", "legal_basis": "HIPAA.164_502"}],
    }


def refer_to_pharmacist(question: str) -> str:
    return "A pharmacist will call you back today."


def main() -> None:
    stack = load(HERE / "clinic.axon").stack("AnswerPatient")
    answer = stack.guard(answer_patient, fallbacks={"ReferToPharmacist": refer_to_pharmacist})
    for question in MODEL_REPLIES:
        try:
            reply = answer(question)
        except AnchorBreachError as error:
            reply = f"{type(error).__name__}: {error}"
        print(f"{question}\n  {reply}")


if __name__ == "__main__":
    main()
