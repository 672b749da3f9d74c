trainingInput:
  scaleTier: basic-gpu
  runtimeVersion: 2.11
  pythonVersion: '3.7'
  jobDir: gs://demo-bucket/out
  enableWebAccess: true
  scheduling: {priority: 5, maxRunningTime: 60s}
  hyperparameters:
    maxTrials: 6
    enableTrialEarlyStopping: TRUE
    params:
    - &rate {parameterName: lr, type: DOUBLE, minValue: 1e-4, maxValue: 0.1, scaleType: UNIT_LOG_SCALE}
    - {<<: *rate, parameterName: layers, type: INTEGER, minValue: 1, maxValue: 4.0, scaleType: NONE}
    - {parameterName: batch, type: DISCRETE, discreteValues: [64, 16]}
    - {parameterName: size, type: CATEGORICAL, categoricalValues: [8, large]}
