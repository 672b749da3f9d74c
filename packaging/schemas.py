#!/usr/bin/env python3
"""Writes resources/schema/ from Google's discovery documents: each field's name and type, and no prose.

Usage: packaging/schemas.py aiplatform.v1.json ml.v1.json
"""

import json
import re
import sys
from pathlib import Path
from typing import Any

Json = dict[str, Any]


def short_name(reference: str) -> str:
    return re.sub(r"^GoogleCloud(Aiplatform|Ml)V1_*", "", reference)


def type_of(field: Json, pending: list[str]) -> str:
    if "$ref" in field:
        pending.append(field["$ref"])
        return short_name(field["$ref"])
    if "enum" in field:
        return "|".join(field["enum"])
    if field["type"] == "array":
        return f"[{type_of(field['items'], pending)}]"
    if field["type"] == "object":
        return "map"
    kind: str = field.get("format", field["type"])
    return kind.removeprefix("google-")


def write_schema(document: Path, roots: dict[str, str], target: Path) -> None:
    discovery = json.loads(document.read_text())
    types: dict[str, dict[str, str]] = {}
    pending = list(roots.values())
    while pending:
        name = pending.pop(0)
        if short_name(name) in types:
            continue
        fields = discovery["schemas"][name].get("properties", {})
        types[short_name(name)] = {
            key: type_of(field, pending) for key, field in sorted(fields.items()) if not field.get("readOnly")
        }
    head = {"revision": discovery["revision"], "roots": {kind: short_name(name) for kind, name in roots.items()}}
    rows = ",\n".join(f"  {json.dumps(name)}: {json.dumps(fields)}" for name, fields in sorted(types.items()))
    target.write_text(f'{json.dumps(head)[:-1]},\n "types": {{\n{rows}\n }}}}\n')


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    folder = Path(__file__).resolve().parent.parent / "resources" / "schema"
    vertex = {
        "customJobs": "GoogleCloudAiplatformV1CustomJob",
        "hyperparameterTuningJobs": "GoogleCloudAiplatformV1HyperparameterTuningJob",
    }
    write_schema(Path(sys.argv[1]), vertex, folder / "vertex.json")
    write_schema(Path(sys.argv[2]), {"jobs": "GoogleCloudMlV1__Job"}, folder / "ai-platform.json")


if __name__ == "__main__":
    main()
