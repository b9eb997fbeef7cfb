"""A small entailment model as `support_judge`. docs/grounding-rules.md says what to expect of it.

    pip install torch transformers
    hf download cross-encoder/nli-MiniLM2-L6-H768 --include '*.json' --include '*.txt' --include '*.safetensors'
    axon-lsp replay examples/help_center.axon examples/logs/help_center.jsonl --run Answer --label helpful \\
        --host examples/model_judge.py
"""

import re

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from axon_lsp.runtime import Chunk

MODEL = "cross-encoder/nli-MiniLM2-L6-H768"
LEAST_ENTAILMENT = 0.1
SENTENCES_READ = 4

# From local files alone, and from weights that can hold no code.
tokenizer = AutoTokenizer.from_pretrained(MODEL, local_files_only=True)
model = AutoModelForSequenceClassification.from_pretrained(MODEL, local_files_only=True, use_safetensors=True)
# Some weights are stored in half precision, which is very slow on a processor.
model = model.float().eval()
# `replay` already has a process on each core.
torch.set_num_threads(1)


def words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))


def support_judge(claim: str, chunk: Chunk) -> bool:
    # The model was trained on short premises, so it gets only the sentences nearest to the claim.
    sentences = re.split(r"(?<=[.!?])\s+|\n+", chunk.text)
    nearest = sorted(sentences, key=lambda sentence: -len(words(sentence) & words(claim)))[:SENTENCES_READ]
    premise = " ".join(sorted(nearest, key=sentences.index))
    with torch.no_grad():
        logits = model(**tokenizer(premise, claim, truncation=True, max_length=384, return_tensors="pt")).logits
    return logits.softmax(-1)[0, model.config.label2id["entailment"]].item() >= LEAST_ENTAILMENT
