# scaling.yaml sets the number of replicas. A worker listens on nothing, so it has no probes.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: tankard-worker
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: tankard, app.kubernetes.io/component: worker}
  template:
    metadata:
      labels: {app.kubernetes.io/name: tankard, app.kubernetes.io/component: worker}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 150
      securityContext:
        runAsNonRoot: true
        # This forbids user namespaces, so robots get the Landlock sandbox.
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: worker
          image: tankard
          args: [worker, --workers=2, --log-format=json]
          env:
            - name: TANKARD_DATABASE
              valueFrom:
                secretKeyRef: {name: tankard, key: worker-database}
          lifecycle:
            preStop:
              exec:
                command: [/usr/libexec/tankard/drain, "120", "1"]
          # Enough for two duels. A limit would have to allow for the largest melee.
          resources:
            requests: {cpu: "2", memory: 3Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: tmp
          emptyDir: {sizeLimit: 3Gi} # 16 MB for each robot, in the largest melees
---
# Should a robot leave its sandbox, it finds only DNS and PostgreSQL.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: tankard-worker
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: tankard, app.kubernetes.io/component: worker}
  policyTypes: [Ingress, Egress]
  egress:
    - ports:
        - {protocol: UDP, port: 53}
        - {protocol: TCP, port: 53}
        - {protocol: TCP, port: 5432}
