# A Trainwright job. Open it with: trainwright FILE
trainwright: 2
service: vertex
name: sweep
project: demo-project
region: us-central1
pools:
  - role: master
    count: 1
    machine: n1-standard-8
    accelerator: NVIDIA_TESLA_T4
    acceleratorCount: 2
  - role: worker
    count: 2
    machine: n1-standard-8
code:
  kind: python
  image: us-docker.pkg.dev/vertex-ai/training/tf-gpu.2-11:latest
  packages:
    - gs://demo-bucket/trainer.tar.gz
  module: trainer.task
  args:
    - --epochs=3
    - "two words"
    - --job-dir=gs://demo-bucket/out
outputFolder: gs://demo-bucket/out
timeLimit: "7200s"
labels:
  - name: team
    value: vision
serviceAccount: runner@demo-project.iam.gserviceaccount.com
network: projects/123/global/networks/main
encryptionKey: projects/demo-project/locations/us-central1/keyRings/r/cryptoKeys/k
tuning:
  maxTrials: 4
  parallelTrials: 2
  rest:
    studySpec:
      metrics:
        - metricId: loss
          goal: MINIMIZE
      parameters:
        - parameterId: lr
          doubleValueSpec:
            minValue: 0.001
            maxValue: 0.1
wizard:
  framework: tensorflow
  frameworkVersions:
    python: "3.7"
    scikit-learn: "1.0"
    tensorflow: "2.11"
    xgboost: "1.6"
  parkedServices:
    ai-platform:
      service: ai-platform
      name: sweep
      project: demo-project
      region: us-central1
      tier: CUSTOM
      pools:
        - role: master
          count: 1
          machine: n1-standard-8
          accelerator: NVIDIA_TESLA_T4
          acceleratorCount: 2
        - role: worker
          count: 2
          machine: n1-standard-8
      code:
        kind: python
        packages:
          - gs://demo-bucket/trainer.tar.gz
        module: trainer.task
        runtimeVersion: "2.11"
        pythonVersion: "3.7"
        args:
          - --epochs=3
          - "two words"
      outputFolder: gs://demo-bucket/out
      timeLimit: "7200s"
      labels:
        - name: team
          value: vision
      serviceAccount: runner@demo-project.iam.gserviceaccount.com
      network: projects/123/global/networks/main
      encryptionKey: projects/demo-project/locations/us-central1/keyRings/r/cryptoKeys/k
      tuning:
        maxTrials: 4
        parallelTrials: 2
        rest:
          goal: MINIMIZE
          hyperparameterMetricTag: loss
          params:
            - parameterName: lr
              type: DOUBLE
              minValue: 0.001
              maxValue: 0.1
      extras:
        trainingInput:
          scheduling:
            priority: 3
