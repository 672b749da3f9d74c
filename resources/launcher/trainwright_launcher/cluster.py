"""This machine's place in the job, from the variables that Vertex AI sets."""

from __future__ import annotations

import json
import os
from dataclasses import dataclass
from typing import Any

# The pools that train. A third holds parameter or reduction servers, and a fourth evaluators.
TRAINING_POOLS = ("workerpool0", "workerpool1")


@dataclass
class Machine:
    # Empty for the primary, and otherwise a name such as workerpool1-0.
    name: str = ""
    trial: str = ""
    rank: int = 0
    count: int = 1
    primary_address: str = "127.0.0.1"
    primary_port: str = "29500"


def from_cluster_spec(spec: dict[str, Any]) -> Machine:
    task = spec.get("task", {})
    pool = str(task.get("type", "workerpool0"))
    index = int(task.get("index", 0))
    is_primary = pool in ("workerpool0", "chief", "master") and index == 0
    machine = Machine(name="" if is_primary else f"{pool}-{index}", trial=str(task.get("trial") or ""))

    addresses: list[str] = []
    for name in TRAINING_POOLS:
        if name == pool:
            machine.rank = len(addresses) + index
        addresses += spec.get("cluster", {}).get(name, [])
    if addresses:
        machine.count = len(addresses)
        machine.primary_address, _, machine.primary_port = addresses[0].rpartition(":")
    return machine


def this_machine() -> Machine:
    spec = os.environ.get("CLUSTER_SPEC") or os.environ.get("TF_CONFIG") or "{}"
    machine = from_cluster_spec(json.loads(spec))
    machine.trial = os.environ.get("CLOUD_ML_TRIAL_ID") or machine.trial

    # Google documents only CLUSTER_SPEC. These are set in practice, and count machines.
    if all(os.environ.get(name) for name in ("WORLD_SIZE", "RANK", "MASTER_ADDR", "MASTER_PORT")):
        machine.count = int(os.environ["WORLD_SIZE"])
        machine.rank = int(os.environ["RANK"])
        machine.primary_address = os.environ["MASTER_ADDR"]
        machine.primary_port = os.environ["MASTER_PORT"]
    if not machine.name and machine.rank > 0:
        machine.name = f"machine-{machine.rank}"
    return machine
