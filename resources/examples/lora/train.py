"""Fine-tunes a language model with LoRA. Each line of the data file is a JSON object with a "text"."""

import argparse
import json

import torch
from peft import LoraConfig, get_peft_model
from transformers import AutoModelForCausalLM, AutoTokenizer


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="meta-llama/Llama-3.1-8B", help="its name on Hugging Face, or a folder")
    parser.add_argument("--data", default="data.jsonl")
    parser.add_argument("--epochs", type=int, default=3)
    parser.add_argument("--max-length", type=int, default=512, help="longer texts are cut to this many tokens")
    parser.add_argument("--lr", type=float, default=2e-4, help="the learning rate")
    options = parser.parse_args()

    with open(options.data, encoding="utf-8-sig") as file:
        texts = [json.loads(line)["text"] for line in file if line.strip()]

    device = "cuda" if torch.cuda.is_available() else "cpu"
    tokenizer = AutoTokenizer.from_pretrained(options.model)
    base = AutoModelForCausalLM.from_pretrained(options.model, dtype="auto").to(device)
    model = get_peft_model(base, LoraConfig(task_type="CAUSAL_LM", r=16, target_modules="all-linear"))
    model.train()
    optimizer = torch.optim.AdamW([weight for weight in model.parameters() if weight.requires_grad], lr=options.lr)

    for epoch in range(1, options.epochs + 1):
        total = 0.0
        for text in texts:
            tokens = tokenizer(text, truncation=True, max_length=options.max_length, return_tensors="pt").input_ids
            loss = model(input_ids=tokens.to(device), labels=tokens.to(device)).loss
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            total += loss.item()
        print(f"epoch={epoch} loss={total / len(texts):.4f}")
        # Files saved in the working folder are copied to the job's output folder.
        model.save_pretrained("adapter")


if __name__ == "__main__":
    main()
