"""After a test run: finds the packages that the code used here, and that the job would not have."""

from __future__ import annotations

import ast
import importlib.machinery
import json
import re
import sys
from importlib import metadata
from pathlib import Path
from typing import Any

from .install import name_of


def with_dependencies(requirements: list[str]) -> set[str]:
    """The packages that pip would bring, as far as the copies on this computer tell."""
    seen: set[tuple[str, str]] = set()
    waiting = list(requirements)
    while waiting:
        requirement = waiting.pop()
        name = name_of(requirement)
        extras = "".join(re.findall(r"^[^;]*?\[(.*?)\]", requirement))
        if not name or (name, extras) in seen:
            continue
        seen.add((name, extras))
        try:
            needs = metadata.requires(name) or []
        except metadata.PackageNotFoundError:
            continue
        wanted = {name_of(extra.strip()) for extra in extras.split(",")}
        for need in needs:
            for_extras = {name_of(extra) for extra in re.findall(r"""extra *== *["'](.*?)["']""", need)}
            if not for_extras or for_extras & wanted:
                waiting.append(need)
    return {name for name, _ in seen}


def packages_by_module() -> dict[str, set[str]]:
    packages: dict[str, set[str]] = {}
    for distribution in metadata.distributions():
        listing = distribution.read_text("top_level.txt") or distribution.read_text("RECORD") or ""
        for module in set(re.findall(r"^\w+(?=[/.]|$)", listing, re.MULTILINE)):
            packages.setdefault(module, set()).add(name_of(distribution.metadata["Name"] or ""))
    return packages


def is_optional(file: Path, line: int) -> bool:
    """Whether the import stands in a try block, so that the code may do without it."""
    try:
        tree = ast.parse(file.read_bytes())
    except (OSError, SyntaxError, ValueError):
        return False
    blocks = [node.body for node in ast.walk(tree) if isinstance(node, ast.Try) and node.handlers]
    return any(block[0].lineno <= line <= (block[-1].end_lineno or 0) for block in blocks)


def is_installed(module: str) -> bool:
    spec = importlib.machinery.PathFinder.find_spec(module, [path for path in sys.path if path.endswith("-packages")])
    return spec is not None


def unlisted_imports(record: Path, root: Path, provided: list[str]) -> list[dict[str, Any]]:
    lines = record.read_text(encoding="utf-8").splitlines() if record.exists() else []
    own = {path.stem for path in root.rglob("*")}
    imports = [entry for entry in map(json.loads, lines) if entry[0] not in own and is_installed(entry[0])]
    if not imports:
        return []
    available = with_dependencies(provided)
    packages = packages_by_module()
    found: dict[str, dict[str, Any]] = {}
    for module, file, line in imports:
        providers = packages.get(module, {name_of(module)})
        if module not in found and available.isdisjoint(providers) and not is_optional(root / file, line):
            found[module] = {"module": module, "package": min(providers), "file": file, "line": line}
    return list(found.values())


def write_report(folder: Path, root: Path) -> None:
    """`folder` holds provided.json, from Trainwright, and imports.jsonl, from the script's processes."""
    provided = json.loads((folder / "provided.json").read_text(encoding="utf-8"))
    report = {
        "python": f"{sys.version_info.major}.{sys.version_info.minor}",
        "unlisted": unlisted_imports(folder / "imports.jsonl", root, provided),
    }
    (folder / "report.json").write_text(json.dumps(report), encoding="utf-8")
