"""Copies what the run writes in its working folder to the bucket, and back after a restart."""

from __future__ import annotations

import os
import re
import shutil
import time
import uuid
from pathlib import Path
from typing import NamedTuple

from .cluster import Machine
from .log import LaunchError, say
from .settings import Settings
from .writing import files_open_for_writing, is_log, is_whole

# A copy has this ending until it is complete. A checkpoint folder holds a file of this name until it is.
UNFINISHED = ".trainwright-unfinished"
SKIPPED_FOLDERS = {"__pycache__", ".git", ".cache", ".venv"}
# Such as checkpoint-500, global_step20 or 1200: the files in it are of use only together.
CHECKPOINT_FOLDER = re.compile(r"(.*(checkpoint|ckpt|snapshot|step|epoch|iter)[-_=]?)?\d+|.*\.ckpt", re.IGNORECASE)
SECONDS_BETWEEN_LOG_COPIES = 60


class Stamp(NamedTuple):
    modified: int
    size: int


def stamp_of(path: Path) -> Stamp:
    status = path.stat()
    return Stamp(status.st_mtime_ns, status.st_size)


def list_files(root: Path) -> dict[str, Stamp]:
    inside = str(root.resolve()) + os.sep
    files = {}
    for folder, subfolders, names in os.walk(root):
        subfolders[:] = [name for name in subfolders if name not in SKIPPED_FOLDERS]
        for name in names:
            path = Path(folder, name)
            try:
                # A link that leads out of the folder points at data, not at a result.
                if path.is_file() and (not path.is_symlink() or str(path.resolve()).startswith(inside)):
                    files[str(path.relative_to(root))] = stamp_of(path)
            except OSError:
                continue  # The script has just removed it.
    return files


def checkpoint_of(name: str) -> str:
    """The innermost checkpoint folder that holds the file, or else the file itself."""
    if not is_log(name):
        for folder in Path(name).parents:
            if CHECKPOINT_FOLDER.fullmatch(folder.name):
                return str(folder)
    return name


def results_folders(settings: Settings, machine: Machine) -> tuple[Path, Path]:
    """The primary machine's folder and this machine's. No run, trial or machine shares one with another."""
    model_folder = os.environ.get("AIP_MODEL_DIR", "")
    if model_folder.startswith("gs://"):
        output = (settings.mount / model_folder[len("gs://"):]).parent
    else:
        output = settings.archive.parent.parent

    run = os.environ.get("CLOUD_ML_JOB_ID", "")
    if not run:
        run = time.strftime("%Y%m%d-%H%M%S-", time.gmtime()) + uuid.uuid4().hex[:6]
        say("The service gave this run no ID, so its files can't be put back after a restart.")
    if machine.trial:
        run += f"-trial-{machine.trial}"
    primary = output / "results" / run
    return primary, primary.with_name(f"{run}-{machine.name}") if machine.name else primary


def restore(folder: Path, root: Path) -> int:
    """Returns how many files were put back. They keep their order in time, by which scripts find the latest."""
    files = list_files(folder) if folder.is_dir() else {}
    unfinished = [Path(name).parent for name in files if Path(name).name == UNFINISHED]
    restored = 0
    for name, stamp in files.items():
        if name.endswith(UNFINISHED) or any(checkpoint in Path(name).parents for checkpoint in unfinished):
            continue
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        try:
            shutil.copyfile(folder / name, root / name)
        except FileNotFoundError:
            continue  # The primary machine has just replaced it.
        os.utime(root / name, ns=(stamp.modified, stamp.modified))
        restored += 1
    return restored


class Results:
    """Create it just before the script starts: what is in the working folder by then is not a result."""

    def __init__(self, root: Path, destination: Path) -> None:
        self.root = root
        self.destination = destination
        # The state in which each file needs no copy.
        self.known = list_files(root)
        self.previous = dict(self.known)
        self.copied = {name for name in list_files(destination) if name in self.known}
        self.last_log_copy = float("-inf")
        try:
            destination.mkdir(parents=True, exist_ok=True)
            (destination / UNFINISHED).touch()
            (destination / UNFINISHED).unlink()
        except OSError as error:
            raise LaunchError(f"The job can't write to its output folder, so its results would be lost: {error}")

    def copy_finished(self) -> None:
        """While the script runs: copies what has not changed since the last call, and is not open for writing."""
        files = list_files(self.root)
        changed = self.changed_among(files)
        being_written = files_open_for_writing(self.root)
        busy = {name for name in changed if name in being_written or files[name] != self.previous.get(name)}
        self.previous = files
        if time.monotonic() - self.last_log_copy >= SECONDS_BETWEEN_LOG_COPIES and any(map(is_log, busy)):
            self.last_log_copy = time.monotonic()
            busy = {name for name in busy if not is_log(name)}
        left = self.copy_all(files, changed, busy)
        # An older checkpoint stays in the bucket until the one that replaces it is there.
        if all(map(is_log, left)):
            self.remove_deleted(files)

    def copy_rest(self, cut_short: set[str]) -> bool:
        """After the script has ended. `cut_short` was open when it died. False if a file could not be copied."""
        files = list_files(self.root)
        changed = self.changed_among(files)
        halves = set()
        for name in changed:
            whole = is_whole(self.root / name) if os.access(self.root / name, os.R_OK) else None
            if whole is False or (whole is None and name in cut_short and not is_log(name)):
                say(f"{name} was only partly written, so it is not kept.")
                halves.add(name)
        left = self.copy_all(files, changed, halves)
        if not left:
            self.remove_deleted(files)
        held_back = {checkpoint_of(name) for name in halves}
        return all(checkpoint_of(name) in held_back for name in left)

    def changed_among(self, files: dict[str, Stamp]) -> list[str]:
        """Oldest first, so that the bucket's times keep the order."""
        return sorted((name for name in files if files[name] != self.known.get(name)), key=files.__getitem__)

    def copy_all(self, files: dict[str, Stamp], changed: list[str], busy: set[str]) -> list[str]:
        """Returns the changed files that were not copied."""
        checkpoints: dict[str, list[str]] = {}
        for name in changed:
            checkpoints.setdefault(checkpoint_of(name), []).append(name)
        for checkpoint, names in checkpoints.items():
            try:
                if busy.isdisjoint(names):
                    self.copy_checkpoint(checkpoint, {name: files[name] for name in names})
            except OSError as error:
                if (self.root / checkpoint).exists():
                    say(f"{checkpoint} could not be copied to the bucket: {error}")
        return [name for name in changed if files[name] != self.known.get(name)]

    def copy_checkpoint(self, checkpoint: str, files: dict[str, Stamp]) -> None:
        if checkpoint in files:
            self.copy_file(checkpoint, files[checkpoint])
            return
        marker = self.destination / checkpoint / UNFINISHED
        marker.parent.mkdir(parents=True, exist_ok=True)
        marker.touch()
        if all(self.copy_file(name, stamp) for name, stamp in files.items()):
            marker.unlink()

    def copy_file(self, name: str, stamp: Stamp) -> bool:
        source = self.root / name
        if is_whole(source) is False:
            return False
        target = self.destination / name
        target.parent.mkdir(parents=True, exist_ok=True)
        partial = target.with_name(target.name + UNFINISHED)
        try:
            shutil.copyfile(source, partial)
            if stamp_of(source) != stamp and not is_log(name):
                return False
            os.replace(partial, target)
        finally:
            partial.unlink(missing_ok=True)
        self.known[name] = stamp
        self.copied.add(name)
        return True

    def remove_deleted(self, files: dict[str, Stamp]) -> None:
        """Trainers delete old checkpoints to save room, and all of them would not fit the disk after a restart."""
        for name in self.copied - files.keys():
            path = self.destination / name
            try:
                path.unlink(missing_ok=True)
            except OSError:
                continue
            self.copied.remove(name)
            del self.known[name]
            for folder in path.parents:
                if folder == self.destination or not folder.is_dir() or any(folder.iterdir()):
                    break
                folder.rmdir()
