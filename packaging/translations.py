#!/usr/bin/env python3
"""Extracts Trainwright's texts with lupdate, from the code and from the files in resources/."""

import argparse
import json
import subprocess
import sys
import tempfile
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parent.parent
# The keys whose values the code passes to translateResource().
TRANSLATED_KEYS = {"title", "purpose", "group", "reason", "variant", "problem", "advice"}


def texts_in(node: Any) -> Iterator[str]:
    if isinstance(node, list):
        for item in node:
            yield from texts_in(item)
    elif isinstance(node, dict):
        for key, value in node.items():
            if key in TRANSLATED_KEYS and isinstance(value, str):
                yield value
            else:
                yield from texts_in(value)


def resource_texts() -> set[str]:
    texts: set[str] = set()
    for path in [*ROOT.glob("resources/catalog/*.json"), ROOT / "resources/failures.json"]:
        texts.update(texts_in(json.loads(path.read_text(encoding="utf-8"))))
    for path in ROOT.glob("resources/examples/*.yaml"):
        # Each ends with its notes, as a block.
        texts.add(textwrap.dedent(path.read_text(encoding="utf-8").split("notes: |\n")[1]))
    return texts


def fill_with_pseudo_translation(path: Path) -> None:
    """Wraps each text in brackets, so that one that was never translated stands out."""
    tree = ElementTree.parse(path)
    for message in tree.iter("message"):
        for translation in message.iter("translation"):
            translation.attrib.pop("type", None)
            for form in translation.findall("numerusform") or [translation]:
                form.text = f"⟦{message.findtext('source')}⟧"
    tree.write(path, encoding="utf-8", xml_declaration=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, help="the .ts file to write or bring up to date")
    parser.add_argument("--lupdate", default="/usr/lib/qt6/bin/lupdate")
    parser.add_argument("--plurals-only", action="store_true", help="for English, which needs nothing else")
    parser.add_argument("--pseudo", action="store_true", help="translate every text to itself, in brackets")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        stub = Path(scratch, "resources.cpp")
        quoted = [json.dumps(text, ensure_ascii=False) for text in resource_texts()]
        lines = [f'QT_TRANSLATE_NOOP("resources", {text});' for text in quoted]
        stub.write_text("\n".join(sorted(lines)), encoding="utf-8")
        sources = [str(ROOT / folder) for folder in ("app", "models", "ui")] + [str(stub)]
        flags = ["-I", str(ROOT), "-locations", "none", "-no-obsolete", "-silent"]
        if options.plurals_only:
            flags.append("-pluralonly")
        if options.pseudo:
            flags += ["-target-language", "en"]
        command = [options.lupdate, *flags, *sources, "-ts", str(options.output)]
        # lupdate remarks on each namespace with a tr() of its own, which is no fault.
        result = subprocess.run(command, check=False, capture_output=True, text=True)
    sys.stderr.writelines(line for line in result.stderr.splitlines(keepends=True) if "lacks Q_OBJECT" not in line)
    if options.pseudo and result.returncode == 0:
        fill_with_pseudo_translation(options.output)
    return result.returncode


if __name__ == "__main__":
    sys.exit(main())
