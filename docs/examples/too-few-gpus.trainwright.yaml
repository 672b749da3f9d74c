# A job with one mistake: the workers are too large for a single V100.
trainwright: 1
service: vertex
name: flower_classifier
project: my-project-123456
region: us-central1
pools:
  - role: master
    count: 1
    machine: n1-standard-8
    accelerator: NVIDIA_TESLA_V100
    acceleratorCount: 1
  - role: worker
    count: 4
    machine: n1-standard-16
    accelerator: NVIDIA_TESLA_V100
    acceleratorCount: 1
  - role: parameter-server
    count: 2
    machine: n1-highmem-8
code:
  kind: container
  image: us-docker.pkg.dev/my-project-123456/training/flowers:latest
  args:
    - --epochs=20
outputFolder: gs://my-bucket/flowers
timeLimit: "86400s"
wizard:
  framework: tensorflow
