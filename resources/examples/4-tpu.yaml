trainwright: 2
service: vertex
pools:
  - {role: master, count: 1, machine: cloud-tpu, accelerator: TPU_V2, acceleratorCount: 8}
wizard:
  framework: tensorflow
  notes: |
    TensorFlow on a TPU
    Google’s own accelerator. Needs quota.
    Build the model inside TPUStrategy, and read your data from Cloud Storage.
