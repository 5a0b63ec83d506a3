# docs/operations.md says what to do about each.
groups:
  - name: draftmark
    rules:
      - alert: DraftmarkDown
        expr: absent(draftmark_replies_total)
        for: 3m
        labels: {severity: critical}
        annotations: {summary: No gateway is answering.}
      - alert: DraftmarkPartsMissing
        expr: |
          sum by (service) (rate(draftmark_unavailable_total[5m]))
            > 0.05 * scalar(sum(rate(draftmark_replies_total[5m])))
        for: 5m
        labels: {severity: critical}
        annotations: {summary: "Over 5% of replies lack {{ $labels.service }}."}
      - alert: DraftmarkOverloaded
        expr: |
          sum(rate(draftmark_refusals_total{service="gateway", code="busy"}[5m]))
            > 0.05 * sum(rate(draftmark_replies_total[5m]))
        for: 10m
        labels: {severity: warning}
        annotations: {summary: Essays are being turned away.}
      - alert: DraftmarkSlow
        expr: |
          histogram_quantile(0.95, sum by (le) (rate(draftmark_request_seconds_bucket{route="/v1/feedback"}[5m]))) > 5
        for: 10m
        labels: {severity: warning}
        annotations: {summary: One essay in twenty takes over 5 s.}
      - alert: DraftmarkFaults
        expr: |
          sum by (service) (rate(draftmark_refusals_total{code="internal_error"}[10m])) > 0
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.service }} is answering 500."}
      - alert: DraftmarkScoresShifted
        expr: |
          abs(
            sum(increase(draftmark_score_sum[1d])) / (sum(increase(draftmark_score_count[1d])) > 500)
            - sum(increase(draftmark_score_sum[1d] offset 7d)) / (sum(increase(draftmark_score_count[1d] offset 7d)) > 500)
          ) > 10
        for: 1h
        labels: {severity: info}
        annotations: {summary: The mean score is over 10 points from last week's.}
