"""The launcher's own lines in the job's log."""


class LaunchError(Exception):
    """The job can't start. The message says why, and what to do."""


def say(message: str) -> None:
    # Standard output, because Vertex AI marks every line of standard error as an error.
    print(f"[trainwright] {message}", flush=True)
