#!/bin/bash
set -euo pipefail
BUCKET=demo-bucket
export REGION="us-central1"  # near the data
EXTRA="--lr 0.1"
JOB=mnist_$(date +%Y%m%d)
if [ -n "$BIG" ]; then N=8; else N=2; fi
cat > cluster.yaml <<EOF
trainingInput:
  scaleTier: CUSTOM
  masterType: n1-standard-4
  workerType: n1-standard-4
  workerCount: $N
  pythonVersion: "3.5"
EOF
gcloud beta ml-engine jobs submit training $JOB \
  --config cluster.yaml --region=$REGION \
  --master-accelerator count=1,type=nvidia-tesla-t4 \
  --job-dir gs://${BUCKET}/out --packages gs://$BUCKET/t.tar.gz \
  --module-name trainer.task --runtime-version 2.10 --python-version 3.7 \
  --stream-logs \
  -- $EXTRA --epochs=${EPOCHS:-3} '--rank=$RANK' --job-dir ./tmp > log.txt 2>&1
