trainwright: 3
service: vertex
code: {kind: project}
pools:
  - {role: master, count: 1, machine: n1-standard-4}
wizard:
  notes: |
    A first job
    Trains in seconds, with nothing to install.
    This script teaches a small neural network to tell two rings of points apart, and saves it as model.json.
