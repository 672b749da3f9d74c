"""Teaches a small neural network to tell two rings of points apart. It needs only Python."""

from __future__ import annotations

import argparse
import json
import math
import random
from dataclasses import asdict, dataclass


@dataclass
class Point:
    x: float
    y: float
    is_outer: bool


@dataclass
class Neuron:
    x_weight: float
    y_weight: float
    bias: float
    output_weight: float

    def fire(self, point: Point) -> float:
        return math.tanh(self.x_weight * point.x + self.y_weight * point.y + self.bias)


def make_point() -> Point:
    is_outer = random.random() < 0.5
    radius = random.gauss(2.0 if is_outer else 1.0, 0.2)
    angle = random.uniform(0, math.tau)
    return Point(radius * math.cos(angle), radius * math.sin(angle), is_outer)


def chance_of_outer(network: list[Neuron], point: Point) -> float:
    total = sum(neuron.output_weight * neuron.fire(point) for neuron in network)
    return (1 + math.tanh(total / 2)) / 2


def learn(network: list[Neuron], point: Point, rate: float) -> float:
    """Takes one step of gradient descent, and returns the loss before it."""
    chance = chance_of_outer(network, point)
    error = chance - point.is_outer
    for neuron in network:
        output = neuron.fire(point)
        slope = error * neuron.output_weight * (1 - output**2)
        neuron.output_weight -= rate * error * output
        neuron.x_weight -= rate * slope * point.x
        neuron.y_weight -= rate * slope * point.y
        neuron.bias -= rate * slope
    return -math.log(max(1 - abs(error), 1e-12))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--epochs", type=int, default=20)
    parser.add_argument("--lr", type=float, default=0.02, help="the learning rate")
    options = parser.parse_args()

    random.seed(0)
    training = [make_point() for _ in range(500)]
    testing = [make_point() for _ in range(200)]
    network = [Neuron(*(random.gauss(0, 0.5) for _ in range(4))) for _ in range(12)]
    for epoch in range(1, options.epochs + 1):
        loss = sum(learn(network, point, options.lr) for point in training) / len(training)
        right = sum((chance_of_outer(network, point) > 0.5) == point.is_outer for point in testing)
        print(f"epoch={epoch} loss={loss:.4f} accuracy={right / len(testing):.3f}")

    # Files saved in the working folder are copied to the job's output folder.
    with open("model.json", "w", encoding="utf-8") as file:
        json.dump([asdict(neuron) for neuron in network], file, indent=2)


if __name__ == "__main__":
    main()
