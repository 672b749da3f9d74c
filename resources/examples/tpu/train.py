"""Fits a small network to made-up data with JAX, on the TPU if there is one."""

from __future__ import annotations

import argparse

import jax
import jax.numpy as jnp


def loss_of(weights: dict[str, jax.Array], inputs: jax.Array, targets: jax.Array) -> jax.Array:
    predictions = jnp.tanh(inputs @ weights["hidden"]) @ weights["output"]
    return jnp.mean((predictions - targets) ** 2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=500)
    parser.add_argument("--lr", type=float, default=0.01, help="the learning rate")
    options = parser.parse_args()

    print(f"Training on {jax.devices()[0].platform}.")
    data_key, weights_key = jax.random.split(jax.random.key(0))
    inputs = jax.random.normal(data_key, (4096, 8))
    targets = jnp.sin(inputs).sum(axis=1)
    weights = {"hidden": 0.3 * jax.random.normal(weights_key, (8, 128)), "output": jnp.zeros(128)}

    loss_and_gradients = jax.jit(jax.value_and_grad(loss_of))
    for step in range(1, options.steps + 1):
        loss, gradients = loss_and_gradients(weights, inputs, targets)
        weights = {name: value - options.lr * gradients[name] for name, value in weights.items()}
        if step % 50 == 0:
            print(f"step={step} loss={loss:.4f}")

    # Files saved in the working folder are copied to the job's output folder.
    jnp.savez("model.npz", **weights)


if __name__ == "__main__":
    main()
