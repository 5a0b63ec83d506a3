{{- if and .Values.classroom.enabled .Values.classroom.databaseSecret }}
apiVersion: batch/v1
kind: Job
metadata:
  {{- include "draftmark.metadata" (list . "migrate") | nindent 2 }}
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  backoffLimit: 3
  template:
    metadata:
      labels:
        {{- include "draftmark.pods" (list . "migrate") | nindent 8 }}
    spec:
      {{- include "draftmark.pod" . | nindent 6 }}
      restartPolicy: Never
      containers:
        - name: migrate
          {{- include "draftmark.container" . | nindent 10 }}
          args: [classroom, migrate]
          env:
            {{- include "draftmark.fromSecret" (list "DRAFTMARK_DATABASE_URL" .Values.classroom.databaseSecret "url" false) | nindent 12 }}
          resources: {{ toJson .Values.classroom.resources }}
{{- end }}
