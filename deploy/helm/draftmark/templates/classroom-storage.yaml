{{- if and .Values.classroom.enabled (not .Values.classroom.databaseSecret) }}
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  {{- include "draftmark.metadata" (list . "classroom") | nindent 2 }}
  # Learners' work outlives `helm uninstall`.
  annotations: {helm.sh/resource-policy: keep}
spec:
  accessModes: [ReadWriteOnce]
  {{- with .Values.classroom.storage.className }}
  storageClassName: {{ . | quote }}
  {{- end }}
  resources:
    requests: {storage: {{ .Values.classroom.storage.size | quote }}}
{{- end }}
