# A Trainwright job. Open it with: trainwright FILE
trainwright: 3
service: vertex
name: demo
project: demo-project
region: us-central1
pools:
  - role: master
    count: 1
    machine: n1-standard-8
code:
  kind: project
  image: python:3.12-slim
  args:
    - --epochs=3
outputFolder: gs://demo-bucket/out
wizard:
  localProject:
    folder: /projects/digits
    entry: src/train.py
    scriptOnly: true
    dependencyFile: requirements/gpu.txt
    extraPackages:
      - timm
    include:
      - data
    exclude:
      - data/raw
    singleProcess: true
