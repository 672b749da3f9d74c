"""Tells a finished file from one that is still being written, or that was cut short."""

from __future__ import annotations

import json
import os
import re
import zipfile
from pathlib import Path

# Files that only grow, and are of use at any length.
LOG_NAME = re.compile(r".*(\.(log|out|err|txt|csv|tsv|jsonl)|tfevents.*)", re.IGNORECASE)
ZIP_SUFFIXES = (".pt", ".pth", ".ckpt", ".bin", ".tar", ".npz", ".keras", ".zip")


def is_log(name: str) -> bool:
    return LOG_NAME.fullmatch(name) is not None


def files_open_for_writing(root: Path) -> set[str]:
    """Relative paths. Only Linux tells; elsewhere a file counts as finished once it stops changing."""
    prefix = str(root.resolve()) + os.sep
    found = set()
    for process in Path("/proc").glob("[0-9]*"):
        try:
            descriptors = os.listdir(process / "fd")
        except OSError:
            continue  # It has ended, or is another user's.
        for descriptor in descriptors:
            link = f"{process}/fd/{descriptor}"
            try:
                target = os.readlink(link)
                # The link's own permissions show how the file was opened.
                if target.startswith(prefix) and os.lstat(link).st_mode & 0o200:
                    found.add(target[len(prefix):])
            except OSError:
                continue
    return found


def is_whole(path: Path) -> bool | None:
    """Judges the formats that record their own end: PyTorch's, NumPy's, Keras's and safetensors. None for others."""
    with open(path, "rb") as file:
        start = file.read(9)
        if path.suffix in ZIP_SUFFIXES and start.startswith(b"PK\x03\x04"):
            return zipfile.is_zipfile(file)
        if path.suffix != ".safetensors" or start[8:] != b"{":
            return None
        size = os.fstat(file.fileno()).st_size
        header_size = int.from_bytes(start[:8], "little")
        file.seek(8)
        try:
            tensors = json.loads(file.read(min(header_size, size)))
        except ValueError:
            return False
    ends = [tensor["data_offsets"][1] for name, tensor in tensors.items() if name != "__metadata__"]
    return bool(size >= 8 + header_size + max(ends, default=0))
