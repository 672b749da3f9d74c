import os
from google.cloud import aiplatform

PROJECT_ID = "demo-project"
REGION = 'us-central1'
bucket = os.environ["BUCKET"]
BASE = ["--epochs=%d" % 3]  # short
machine = dict(machine_type="n1-standard-4", accelerator_type=aiplatform.gapic.AcceleratorType.NVIDIA_TESLA_T4.name)
machine["accelerator_count"] = 1
chief = {
    "machine_spec": machine,
    "replica_count": 1,
    "disk_spec": None,
    "container_spec": {
        "image_uri": "gcr.io/{}/trainer".format(PROJECT_ID),
        "args": BASE + [f"--out=gs://{bucket}/m", "--lr=" + str(cfg.lr), "--name={epoch}"],
    },
}
aiplatform.CustomJob(display_name=f"run-{2 * 3}", worker_pool_specs=[chief, {}, {}, {**chief}]).run()
