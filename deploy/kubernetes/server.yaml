apiVersion: apps/v1
kind: Deployment
metadata:
  name: tankard-server
spec:
  # More will do, except that the remote bots of one match must reach the same server.
  replicas: 1
  selector:
    matchLabels: {app.kubernetes.io/name: tankard, app.kubernetes.io/component: server}
  template:
    metadata:
      labels: {app.kubernetes.io/name: tankard, app.kubernetes.io/component: server}
    spec:
      automountServiceAccountToken: false
      # Kubernetes would add variables named TANKARD_..., which is how Tankard is given settings.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 150
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: server
          image: tankard
          # Only the server can play a remote bot's matches. Add --public-url and --trusted-proxy.
          args: [serve, --workers=1, --log-format=json]
          env:
            - name: TANKARD_DATABASE
              valueFrom:
                secretKeyRef: {name: tankard, key: server-database}
            - name: TANKARD_ADMIN_TOKEN
              valueFrom:
                secretKeyRef: {name: tankard, key: admin-token}
          ports:
            - {name: http, containerPort: 7650}
            - {name: websocket, containerPort: 7651}
          # It listens once it has migrated the database.
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 5
            failureThreshold: 360
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            timeoutSeconds: 5
          lifecycle:
            preStop:
              exec:
                command: [/usr/libexec/tankard/drain, "120", "1"]
          resources:
            requests: {cpu: "1", memory: 2Gi}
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
apiVersion: v1
kind: Service
metadata:
  name: tankard
spec:
  selector: {app.kubernetes.io/name: tankard, app.kubernetes.io/component: server}
  ports:
    - {name: http, port: 7650, targetPort: http}
    - {name: websocket, port: 7651, targetPort: websocket}
