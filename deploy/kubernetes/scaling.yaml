# KEDA 2.14 or later reads the server's /metrics itself, and follows the trigger that asks for most.
# Each targetValue is the --workers of worker.yaml. A higher one would never scale for a ladder,
# which queues only two matches more than it has running.
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: tankard-worker
spec:
  scaleTargetRef:
    name: tankard-worker
  minReplicaCount: 0
  maxReplicaCount: 10
  triggers:
    - type: metrics-api
      metadata:
        url: http://tankard.tankard.svc:7650/metrics
        format: prometheus
        valueLocation: tankard_queue_depth
        targetValue: "2"
    # Keeps the workers that are still playing when the queue runs dry.
    - type: metrics-api
      metadata:
        url: http://tankard.tankard.svc:7650/metrics
        format: prometheus
        valueLocation: tankard_matches_running
        targetValue: "2"
