# A server, and workers that KEDA scales. Bring a PostgreSQL and a Secret: see docs/installing.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: tankard
resources:
  - namespace.yaml
  - server.yaml
  - worker.yaml
  - scaling.yaml
images:
  # Name the image that you built from deploy/Dockerfile and pushed.
  - name: tankard
    newName: tankard
    newTag: latest
