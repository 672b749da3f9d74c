"""Trains a small PyTorch network on made-up data, on the GPU if there is one."""

import argparse
import os

import torch
from torch import nn

# Files saved in the working folder are copied to the job's output folder, and put back after a restart.
CHECKPOINT = "checkpoint.pt"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--epochs", type=int, default=10)
    parser.add_argument("--lr", type=float, default=0.003, help="the learning rate")
    options = parser.parse_args()

    device = "cuda" if torch.cuda.is_available() else "cpu"
    print(f"Training on {device}.")
    torch.manual_seed(0)
    inputs = torch.randn(8192, 32).to(device)
    labels = inputs[:, :10].abs().argmax(dim=1)
    model = nn.Sequential(nn.Linear(32, 256), nn.ReLU(), nn.Linear(256, 10)).to(device)
    optimizer = torch.optim.Adam(model.parameters(), lr=options.lr)

    epochs_done = 0
    if os.path.exists(CHECKPOINT):
        saved = torch.load(CHECKPOINT, map_location=device)
        model.load_state_dict(saved["model"])
        optimizer.load_state_dict(saved["optimizer"])
        epochs_done = saved["epoch"]

    for epoch in range(epochs_done + 1, options.epochs + 1):
        for batch in torch.randperm(len(inputs)).split(128):
            loss = nn.functional.cross_entropy(model(inputs[batch]), labels[batch])
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
        print(f"epoch={epoch} loss={loss.item():.4f}")
        torch.save({"epoch": epoch, "model": model.state_dict(), "optimizer": optimizer.state_dict()}, CHECKPOINT)
    torch.save(model.state_dict(), "model.pt")


if __name__ == "__main__":
    main()
