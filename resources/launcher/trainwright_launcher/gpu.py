"""Stops a job that would train on the CPU at the price of a GPU."""

from __future__ import annotations

import os
import subprocess
import sys

from .log import LaunchError, say

DRIVER_FOLDER = "/usr/local/nvidia"

# Each ends with an error unless the framework can use a GPU.
PROBES = {
    "pytorch": (
        "PyTorch",
        "import sys, torch\n"
        "if not torch.cuda.is_available():\n"
        "    sys.exit(f'torch {torch.__version__} finds no usable CUDA device.')\n"
        # A build with no kernels for this GPU finds it, and fails only at the first computation.
        "try:\n"
        "    torch.ones(1, device='cuda').sum().item()\n"
        "except Exception as error:\n"
        "    if 'no kernel image' in str(error):\n"
        "        sys.exit(str(error))\n",
    ),
    "tensorflow": (
        "TensorFlow",
        "import sys, tensorflow\n"
        "if not tensorflow.config.list_physical_devices('GPU'):\n"
        "    sys.exit(f'tensorflow {tensorflow.__version__} lists no GPU.')\n",
    ),
    "jax": (
        "JAX",
        "import sys, jax\n"
        "if all(device.platform == 'cpu' for device in jax.devices()):\n"
        "    sys.exit(f'jax {jax.__version__} lists no GPU.')\n",
    ),
}


def add_driver_to_paths() -> None:
    """Vertex AI mounts the driver, but leaves it to the image to find it."""
    for variable, folder in (("LD_LIBRARY_PATH", f"{DRIVER_FOLDER}/lib64"), ("PATH", f"{DRIVER_FOLDER}/bin")):
        folders = [entry for entry in os.environ.get(variable, "").split(os.pathsep) if entry]
        if folder not in folders:
            os.environ[variable] = os.pathsep.join([folder, *folders])


def check_gpu(framework: str, folder: str) -> None:
    if framework not in PROBES:
        return
    name, probe = PROBES[framework]
    result = subprocess.run([sys.executable, "-c", probe], cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if result.returncode == 0:
        say(f"{name} can use the GPU.")
        return
    print(result.stdout.decode(errors="replace").strip(), flush=True)
    raise LaunchError(
        f"This machine has a GPU, but {name} can't see it, so the job was stopped before it trained on the CPU. "
        f"The usual cause is a build of {name} for the CPU, or for a newer CUDA than the driver supports. "
        "Choose the recommended image, and remove any version of the framework that you pinned."
    )
