{{- if .Values.ingress.enabled }}
{{- $name := include "draftmark.name" . }}
{{- $host := required "ingress.host is needed for an Ingress." .Values.ingress.host }}
{{- $classroom := and .Values.classroom.enabled .Values.classroom.host }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "draftmark.metadata" (list . "gateway") | nindent 2 }}
  annotations: {{ toJson .Values.ingress.annotations }}
spec:
  {{- with .Values.ingress.className }}
  ingressClassName: {{ . | quote }}
  {{- end }}
  {{- with .Values.ingress.tlsSecret }}
  tls:
    - {secretName: {{ . | quote }}, hosts: {{ list $host $classroom | compact | toJson }}}
  {{- end }}
  # The paths are listed, so that /metrics stays inside the cluster.
  rules:
    {{- $paths := dict "gateway" (list $host "/v1" "/v2" "/docs" "/openapi.json" "/assets") }}
    {{- if $classroom }}
    {{- $_ := set $paths "classroom" (list $classroom "/account" "/administration" "/assets" "/classes" "/invitations" "/join" "/keys" "/language" "/lessons" "/lti" "/practice" "/questionnaires" "/replies" "/responses" "/revisions" "/sign-in" "/sign-out" "/tasks" "/unavailable") }}
    {{- end }}
    {{- range $service, $hostAndPaths := $paths }}
    - host: {{ first $hostAndPaths | quote }}
      http:
        paths:
          {{- range prepend (rest $hostAndPaths) "/" }}
          - path: {{ . }}
            pathType: {{ eq . "/" | ternary "Exact" (contains "." . | ternary "ImplementationSpecific" "Prefix") }}
            backend: {service: {name: {{ $name }}-{{ $service }}, port: {name: http}}}
          {{- end }}
    {{- end }}
{{- end }}
