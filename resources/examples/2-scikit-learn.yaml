trainwright: 3
service: vertex
code: {kind: project}
pools:
  - {role: master, count: 1, machine: n1-standard-4}
wizard:
  framework: scikit-learn
  notes: |
    scikit-learn on one machine
    Classic machine learning, with no GPU.
    This script trains a random forest on the handwritten digits that come with scikit-learn.
