trainwright: 2
service: vertex
pools:
  - {role: master, count: 1, machine: n1-standard-4}
wizard:
  framework: scikit-learn
  notes: |
    scikit-learn on one machine
    Classic machine learning, with no GPU.
    Read your data from /gcs/BUCKET/…, and save the model in the folder that AIP_MODEL_DIR names.
