# promtool test rules deploy/prometheus/alerts_test.yml
rule_files: [../helm/draftmark/files/alerts.yml]
evaluation_interval: 5m
tests:
  - name: A healthy gateway raises nothing
    interval: 1m
    input_series:
      - {series: 'draftmark_replies_total{status="complete"}', values: 0+100x30}
      - {series: 'draftmark_unavailable_total{service="coherence", reason="timeout"}', values: 0+1x30}
      - {series: 'draftmark_refusals_total{service="gateway", code="busy"}', values: 0+1x30}
      - {series: 'draftmark_refusals_total{service="gateway", code="rate_limited"}', values: 0+500x30}
      - {series: 'draftmark_request_seconds_bucket{route="/v1/feedback", le="1"}', values: 0+100x30}
      - {series: 'draftmark_request_seconds_bucket{route="/v1/feedback", le="+Inf"}', values: 0+100x30}
    promql_expr_test:
      - {expr: ALERTS, eval_time: 30m, exp_samples: []}

  - name: A gateway that fails in every way, and then goes
    interval: 1m
    input_series:
      - {series: 'draftmark_replies_total{status="partial"}', values: 0+100x30}
      - {series: 'draftmark_unavailable_total{service="coherence", reason="timeout"}', values: 0+10x30}
      - {series: 'draftmark_refusals_total{service="gateway", code="busy"}', values: 0+10x30}
      - {series: 'draftmark_refusals_total{service="coherence", code="internal_error"}', values: 0+1x30}
      - {series: 'draftmark_request_seconds_bucket{route="/v1/feedback", le="5"}', values: 0+80x30}
      - {series: 'draftmark_request_seconds_bucket{route="/v1/feedback", le="10"}', values: 0+100x30}
      - {series: 'draftmark_request_seconds_bucket{route="/v1/feedback", le="+Inf"}', values: 0+100x30}
    promql_expr_test:
      - expr: sum by (alertname, service) (ALERTS{alertstate="firing"})
        eval_time: 30m
        exp_samples:
          - {labels: '{alertname="DraftmarkPartsMissing", service="coherence"}', value: 1}
          - {labels: '{alertname="DraftmarkOverloaded"}', value: 1}
          - {labels: '{alertname="DraftmarkSlow"}', value: 1}
          - {labels: '{alertname="DraftmarkFaults", service="coherence"}', value: 1}
      - expr: sum by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 60m
        exp_samples:
          - {labels: '{alertname="DraftmarkDown"}', value: 1}

  - name: The mean score falls from 50 to 30 on the ninth day
    interval: 1h
    input_series:
      - {series: draftmark_score_count, values: 0+100x240}
      - {series: draftmark_score_sum, values: 0+5000x200 1003000+3000x39}
    alert_rule_test:
      - {alertname: DraftmarkScoresShifted, eval_time: 200h, exp_alerts: []}
      - alertname: DraftmarkScoresShifted
        eval_time: 230h
        exp_alerts:
          - exp_labels: {severity: info}
            exp_annotations: {summary: The mean score is over 10 points from last week's.}
