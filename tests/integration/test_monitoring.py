import json
import re

import yaml

from programs import CHART, ROOT, run
from samples import LETTER

PROMETHEUS = ROOT / "deploy" / "prometheus"


def test_the_alerts_fire_when_they_should_and_each_has_its_advice():
    assert "SUCCESS" in run("promtool", "test", "rules", PROMETHEUS / "alerts_test.yml")
    assert "SUCCESS" in run(
        "promtool", "check", "config", "--syntax-only", PROMETHEUS / "prometheus.yml"
    )
    alerts = re.findall(r"alert: (\w+)", (CHART / "files" / "alerts.yml").read_text())
    assert (
        re.findall(r"\| `(Draftmark\w+)`", (ROOT / "docs" / "operations.md").read_text()) == alerts
    )


def test_the_dashboard_and_the_alerts_ask_for_metrics_that_exist(server, feedback, tmp_path):
    panels = json.loads((CHART / "files" / "dashboard.json").read_text())["panels"]
    queries = [
        re.sub(r"\$__\w+", "5m", one["expr"]) for panel in panels for one in panel["targets"]
    ]
    rules = [{"record": f"panel:{n}", "expr": query} for n, query in enumerate(queries)]
    (tmp_path / "rules.yml").write_text(yaml.dump({"groups": [{"name": "a", "rules": rules}]}))
    run("promtool", "check", "rules", tmp_path / "rules.yml")

    feedback(LETTER)
    server.post("/v1/feedback", json={"text": LETTER, "deadline_seconds": 1e-6})
    metrics = server.get("/metrics").text
    run("promtool", "check", "metrics", input=metrics)
    asked = " ".join(queries) + (CHART / "files" / "alerts.yml").read_text()
    assert set(re.findall(r"draftmark_\w+", asked)) <= set(
        re.findall(r"(?m)^draftmark_\w+", metrics)
    )
