# A Trainwright job. Open it with: trainwright FILE
trainwright: 1
service: vertex
name: "every field"
project: demo-project
region: us-central1
pools:
  - role: master
    count: 1
    machine: a2-highgpu-2g
    accelerator: NVIDIA_TESLA_A100
    acceleratorCount: 2
    diskType: pd-ssd
    diskGb: 200
    extras:
      nfsMounts:
        - server: files
  - role: evaluator
    count: "$N"
    machine: ct5lp-hightpu-4t
    topology: "2x2"
    code:
      kind: container
      image: gcr.io/demo-project/evaluate
      command:
        - evaluate
code:
  kind: python
  image: us-docker.pkg.dev/vertex-ai/training/pytorch-gpu.2-4.py310:latest
  packages:
    - gs://demo-bucket/library.whl
  module: train
  args:
    - --epochs=3
    - "1e-4"
  env:
    - name: MODE
      value: "yes"
  extras:
    nextYear: 1.5
outputFolder: gs://demo-bucket/out
timeLimit: "86400s"
capacity: SPOT
labels:
  - name: team
    value: vision
serviceAccount: trainer@demo-project.iam.gserviceaccount.com
network: projects/123/global/networks/main
encryptionKey: projects/p/locations/us-central1/keyRings/r/cryptoKeys/k
tuning:
  maxTrials: 8
  parallelTrials: 2
  rest:
    studySpec:
      algorithm: RANDOM_SEARCH
extras:
  jobSpec:
    enableWebAccess: true
wizard:
  framework: pytorch
  localCode:
    - /home/user/train.py
  launcher: true
  parkedCode:
    kind: container
    image: gcr.io/demo-project/trainer
  parkedPools:
    vertex:
      - role: master
        count: 1
        machine: n1-highmem-8
  parkedServices:
    ai-platform:
      service: ai-platform
      tier: BASIC_GPU
      code:
        kind: python
        runtimeVersion: "2.10"
        pythonVersion: "3.7"
