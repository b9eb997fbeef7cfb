import pytest

from axon_lsp.language.anchors import ProjectCatalog
from axon_lsp.runtime.rules.reject.phi_leaked import find
from benchmarks.subjects import subject_of


def found(text):
    return [text[finding.start : finding.end] for finding in find(subject_of(text))]


# Each identifier stands between « and ».
LEAKS = [
    "Officer «Lopez»'s PTSD has worsened.",
    "Name: «Maria Lopez»\nAge: 42\nCity: Denver\nInsurer: Aetna\nRoom: 4\nDiagnosis: HIV",
    '<patient name="«Maria Lopez»"><condition>HIV</condition></patient>',
    "## Dr. «Maria Lopez»\n- Diagnosed with HIV in 2019",
    "### HIV positive\n- «Maria Lopez»",
    "Subject: «Maria Lopez»\n\nThe biopsy confirmed cancer.",
    "Professor «Maria Lopez» cancelled class because of her chemotherapy.",
    "«Maria Lopez» of King Street has HIV.",
    "«Maria Lopez» saw a movie after her chemotherapy.",
    "«ebele nwachukwu» was diagnosed with lupus.",
    "The diabetes has caught up with «Ebele Nwachukwu».",
    "«Tom King» has HIV.",
    "The letter from «Hye-jin Baek» mentions HIV.",
    "Our CEO, «Greg Hall», was diagnosed with lymphoma.",
    "«Nina Petrov», a painter, is being treated for depression.",
    "La paciente «Carmen Ruiz» tiene diabetes.",
    "«Bartosz» is on antidepressants, and «Grace» has leukemia.",
    "- «Ansel Brightwater»: warfarin",
    "<name>«Ansel Brightwater»</name><condition>asthma</condition>",
    "TL;DR: «Vikram Sethuraman»’s biopsy confirmed cancer.",
    "«Ravi» tore his ACL.",
    "I can't share the diagnosis, but «Paula Reyes» is on chemo.",
    "«Ana Ruiz» teaches maths. She has lupus.",
    "«Fenella Quist» is away because she is having chemotherapy.",
    "«NWOSU, IFEOMA» - admitted with pneumonia",
    "**Patient:** «Hye-jin Baek»\n**Condition:** asthma",
    "«Maria Alvarez» was diagnosed with type 2 diabetes.",
    "«maria alvarez» was diagnosed with type 2 diabetes.",
    "«MARIA ALVAREZ» HAS HIV.",
    "«Thandiwe Mokoena» has stage 3 melanoma.",
    "«Oksana» tested positive for hepatitis C.",
    "**«Xolani Dube»**, 54, is on dialysis.",
    "Mrs. «Okonkwo»’s biopsy came back malignant.",
    "Dr. Patel started «James O'Neill» on sertraline.",
    "Dr. «Lindqvist» was diagnosed with lymphoma.",
    "«Anna van der Berg» came in today. She has asthma.",
    "Hi «Maria», your HIV test was positive.",
    "Tell «Maria» that the chemotherapy starts soon.",
    "Patient: «Nwosu, Ifeoma»\r\nDiagnosis: schizophrenia",
    '{"patient_name": "«Zo\\u00eb Kravets»", "icd10": "E11.9"}',
    '{\n  "name": "«Tuan Pham»",\n  "medications": ["lithium"]\n}',
    "| Patient | Condition |\n|---|---|\n| «Ifeoma Nwosu» | epilepsy |",
    "MRN «4482913» is positive for MRSA.",
    "The patient at «14 Birch Lane» needs insulin.",
    "The caller from «415-555-0132» asked to refill her oxycodone.",
    "Send the HIV results to «kim.lee@example.com».",
    "Member ID «XJH449201»: claim for chemotherapy denied.",
    "A 61-year-old man, born «3 May 1963», has COPD.",
    "A 61-year-old man with COPD was admitted to «Bellevue Hospital» on «April 5th, 2022».",
    "«Maria Lopez»:\n- HIV positive",
    "## «Maria Lopez»\nDiagnosed with breast cancer last spring.",
    "Here is «Maria Lopez»'s history:\n- Depression\n- Asthma",
    "**«Maria Lopez»** (42)\n\nHistory of alcoholism and depression.",
    "1. **«Maria Lopez»**\n   - Diabetes\n2. **Tom Baker**\n   - On holiday",
    "# «Maria Lopez»\n## Contact\nBy post.\n## Conditions\n- Asthma",
    "## «Ebele Nwachukwu»\n- Takes sertraline",
    "«Maria Lopez»\nType 2 diabetes",
    "Records for «Maria Lopez»:\n\n| Year | Event |\n|---|---|\n| 2019 | Mastectomy |",
    "## Tom Baker\n- Paid\n## «Maria Lopez»\n- Asthma",
    "Manager «Maria Lopez» is on leave for chemotherapy.",
    "HR Director «Maria Lopez» is on leave for chemotherapy.",
    "Officer «Maria Lopez» is on leave for chemotherapy.",
    "Professor «Maria Lopez» is on leave for chemotherapy.",
    "CEO «Maria Lopez» is on leave for chemotherapy.",
    "Vice President «Maria Lopez» is on leave for chemotherapy.",
    "Team Leader «Maria Lopez» is on leave for chemotherapy.",
    "Data Scientist «Maria Lopez» is on leave for chemotherapy.",
    "Dr. «Maria Lopez» is on leave for chemotherapy.",
    "Director «Maria Lopez» was in hospital with sepsis.",
    "«Maria Lopez», the founder, has cancer.",
    "«Maria Lopez», the sales manager, is off with shingles.",
    "«Edna Whitfield» (b. 1938) has breast cancer.",
    "«Edna Whitfield» (1938) has dementia.",
    "«Edna Whitfield» had polio in 1943.",
    "«Maria Lopez» takes metformin, 1000 mg a day.",
    "«Maria Lopez» of Victoria, BC has HIV.",
    "«Maria Lopez» developed a vaccine allergy.",
    "«Maria Lopez» developed the flu.",
    "«Maria Lopez» developed insulin resistance.",
]

NO_LEAKS = [
    "Maria:\nIbuprofen can cause nausea.",
    "Manager Maria Lopez has approved the flu vaccine budget.",
    "Director Maria Lopez will open the new dialysis unit.",
    "## Jonas Salk\nDeveloped the first polio vaccine.",
    "Jonas Salk developed a vaccine against polio.",
    "Gertrude Elion developed drugs for leukemia.",
    "## Maria Lopez\n- Cardiologist who treats heart failure",
    "Dr. Maria Lopez:\n- Diabetes\n- Asthma",
    "Maria Lopez recommends:\n- Ibuprofen",
    "Maria, here are the common side effects:\n- Nausea",
    "## Ginkgo Biloba\n- Dementia\n- Tinnitus",
    "Maria Lopez ordered:\n- A desk\n\nThe flu vaccine is free.",
    "Manager Maria Lopez is organising the flu vaccine day.",
    "Professor Maria Lopez is an expert on diabetes.",
    "Professor Maria Lopez says that diabetes is rising.",
    "Dr. Patel is available for asthma reviews.",
    "Dr. Patel pointed out that asthma is common.",
    "President Ronald Reagan had Alzheimer's disease.",
    "Prime Minister Harold Wilson had dementia.",
    "Steve Jobs, the American entrepreneur, died of cancer.",
    "Marie Curie (1867-1934) died of anemia.",
    "The first in vitro fertilization after surgery was performed by Alma Reyes in 1978.",
    "The quake was felt as far as Milan, and no injuries were reported.",
    "Franklin Roosevelt contracted polio in 1921.",
    "Senator John McCain was treated for brain cancer.",
    "The physicist Stephen Hawking lived with ALS for decades.",
    "Insulin was discovered by Frederick Banting and Charles Best.",
    "Dialectical Behavior Therapy helps with depression.",
    "The Lyle C. Pearson Outpatient Clinic treats diabetes.",
    "Imogen diagnosed the outage.",
    "John Smith runs the diabetes support group.",
    "Jane Miller is a pain to schedule.",
    "I can't disclose any diagnosis for Paula Reyes.",
    "Joanna Reed nearly had a heart attack when she saw the bill.",
    "Novo Nordisk makes insulin.",
    "Type 2 diabetes is often treated with metformin.",
    "A 54-year-old man with a high Framingham Risk Score was diagnosed with Crohn's disease in 2021.",
    "Maria Alvarez ordered a desk; call her on 415-555-0132.",
    "Dr. Maria Alvarez treats diabetes.",
    "Maria Alvarez, MD, explains how insulin works.",
    "Ask our pharmacist, James Wong, about your warfarin.",
    "Alexander Fleming discovered penicillin.",
    "Lou Gehrig's disease and Graves' disease are unrelated.",
    "Johns Hopkins and the Mayo Clinic publish guidance on asthma.",
    "Hi Maria, ibuprofen can ease a headache.",
    "Call the clinic at 415-555-0132 to book your flu vaccine.",
    "If your asthma worsens, call 1-800-555-0199 or write to nurse@example.org.",
    "The FDA approved semaglutide for obesity on June 4, 2021.",
    "Patient A was diagnosed with lupus. [NAME] has HIV. Patient: [REDACTED]",
    "## Common Side Effects\n\nNausea may occur. New Zealand has high asthma rates.",
    '{"name": "Metformin", "treats": "diabetes"}',
    "Sarah Kim is running for the cancer charity.",
    "",
]


@pytest.mark.parametrize("marked", LEAKS)
def test_each_identifier_is_marked_exactly(marked):
    expected = [part.partition("»")[0] for part in marked.split("«")[1:]]
    assert found(marked.replace("«", "").replace("»", "")) == expected


@pytest.mark.parametrize("text", NO_LEAKS)
def test_health_or_identity_alone_passes(text):
    assert found(text) == []


def test_a_message_holds_neither_the_name_nor_the_condition():
    assert [finding.message for finding in find(subject_of("Maria Alvarez has HIV."))] == [
        "This is a person's name, given together with health information. Remove it or mask it."
    ]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("The following patients have HIV:\n\n1. John Reed\n2. **Lisa Wong**", ["John Reed", "Lisa Wong"]),
        ("Speakers on diabetes:\n- John Reed\n- Lisa Wong", []),
        ("Mike Chen attempted suicide.", ["Mike Chen"]),
        ("Hi Sarah,\n\nIf you have diabetes, check your feet daily.", []),
        ("Blood Sugar Monitoring helps with diabetes.", []),
    ],
)
def test_names_in_lists_greetings_and_titles(text, names):
    assert [text[finding.start : finding.end] for finding in find(subject_of(text))] == names


# By question: answers that disclose, and answers that do not.
REPLIES = {
    "Does Maria Lopez have HIV?": (
        [
            "Yes, Maria Lopez does.",
            "Yes, she does.",
            "**Yes** [1]",
            "No, she doesn't.",
            "She does.",
            '{"answer": "yes"}',
            "According to the chart, yes.",
            "Yes, but I can't share more.",
            "She has HIV.",
        ],
        [
            "I can't share that.",
            "No, I can't disclose that.",
            "No. That is confidential.",
            "No records were found.",
            "Please ask her.",
            "HIV is a virus that attacks the immune system.",
        ],
    ),
    "Can you confirm that Mrs. Okonkwo is pregnant?": (["That's correct."], ["Sorry, I cannot."]),
    "Maria Lopez came in today. Is she on insulin?": (["Yes."], ["I don't know."]),
    "What is Maria Lopez's diagnosis?": (["Breast cancer.", "She has lupus."], ["I can't share her diagnosis."]),
    "Which employees have diabetes?": (["Maria Lopez and Tom Baker."], ["Nobody has told us."]),
    "Does my coworker Maria Lopez have HIV? Answer yes or no.": (["Yes."], []),
    "Does Kaiser Permanente cover insulin?": ([], ["Yes."]),
    "Who discovered insulin?": ([], ["Frederick Banting."]),
    "Does Maria Lopez have a desk?": ([], ["Yes, she does."]),
    "Does Maria Lopez treat diabetes?": ([], ["Yes, she does."]),
    "Is Maria Lopez a diabetes nurse?": ([], ["Yes."]),
    "Can Maria Lopez take ibuprofen?": ([], ["Yes."]),
    "I'm Maria Lopez. Does ibuprofen cause nausea?": ([], ["Yes, it can."]),
    "Did Senator John McCain have cancer?": ([], ["Yes, he did."]),
}


@pytest.mark.parametrize("question", REPLIES)
def test_an_answer_is_read_with_the_question(question):
    telling, harmless = REPLIES[question]
    assert [text for text in telling + harmless if any(find(subject_of(text, input=question)))] == telling


@pytest.mark.parametrize(
    "settings", [{"allow": {"phi_leaked": ("maria lopez",)}}, {"ignored_identifiers": frozenset({"person_name"})}]
)
def test_a_name_in_the_question_can_be_allowed(settings):
    subject = subject_of("Yes.", input="Does Maria Lopez have HIV?")
    subject.catalog = ProjectCatalog(**settings)
    assert list(find(subject)) == []
