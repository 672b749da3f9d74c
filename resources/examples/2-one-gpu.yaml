trainwright: 2
service: vertex
pools:
  - {role: master, count: 1, machine: n1-standard-4, accelerator: NVIDIA_TESLA_T4, acceleratorCount: 1}
wizard:
  framework: pytorch
  notes: |
    PyTorch on one GPU
    The cheapest GPU, and a good first job.
    Move the model and each batch to "cuda", and save the model in the folder that AIP_MODEL_DIR names.
