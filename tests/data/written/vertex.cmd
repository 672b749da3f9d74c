@echo off
set REGION=us-central1
gcloud ai custom-jobs create --region=%REGION% ^
  --display-name="my run" ^
  --worker-pool-spec=machine-type=n1-standard-4,container-image-uri=gcr.io/p/i --args=--a=1,--b=%B%
