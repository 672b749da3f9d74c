$Region = "us-central1"
@'
workerPoolSpecs:
  machineSpec: {machineType: n1-standard-4}
  replicaCount: 1
  containerSpec: {imageUri: gcr.io/p/i}
'@ | Out-File -Encoding utf8 job.yaml
gcloud ai custom-jobs create `
  --region=$region --display-name="my run" `
  --config=job.yaml --args="--a=1,--b=$env:B"
