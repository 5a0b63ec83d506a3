"""The chart on a real API server. There is no node, so no pod runs."""

import json
import os
import re
import subprocess
from collections import Counter

import pytest
import yaml

from draftmark_classroom.app import ROUTERS
from draftmark_contract.api import MOST_BODY_BYTES
from draftmark_server.settings import ClassroomSettings
from programs import CHART, background, run
from servers import eventually, free_port

EVERYTHING = (
    "classroom.enabled=true,classroom.host=class.test,ingress.enabled=true,ingress.host=api.test,"
    "ingress.tlsSecret=tls,models.volume.persistentVolumeClaim.claimName=models,"
    "models.customScaleConfigMap=scale,monitoring.dashboard=true,auth.corsOrigins={https://a.test},"
    "services.gateway.env.DRAFTMARK_DRAIN_SECONDS=9"
)
POSTGRESQL = "classroom.enabled=true,classroom.databaseSecret=database,auth.existingSecret=keys"


def render(values=""):
    return run("helm", "template", "school", CHART, "--set", values or "auth.open=false")


def resources(values=""):
    return {
        (one["kind"], one["metadata"]["name"].removeprefix("school-draftmark-")): one
        for one in yaml.safe_load_all(render(values))
        if one
    }


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster")
    etcd, peer, port = (
        f"http://127.0.0.1:{free_port()}",
        f"http://127.0.0.1:{free_port()}",
        free_port(),
    )
    run("openssl", "genrsa", "-out", folder / "key.pem", 2048)
    (folder / "tokens.csv").write_text("token,tester,1,system:masters\n")
    where = {"env": os.environ | {"KUBECONFIG": str(folder / "config"), "HOME": str(folder)}}
    for arguments in (
        f"set-cluster test --server=https://127.0.0.1:{port} --insecure-skip-tls-verify",
        "set-credentials test --token=token",
        "set-context test --cluster=test --user=test --namespace=school",
        "use-context test",
    ):
        run("kubectl", "config", *arguments.split(), **where)
    etcd_flags = (
        f"--listen-client-urls={etcd} --advertise-client-urls={etcd} --listen-peer-urls={peer}"
    )
    server_flags = (
        f"--etcd-servers={etcd} --bind-address=127.0.0.1 --advertise-address=127.0.0.1 "
        f"--secure-port={port} --cert-dir=. --token-auth-file=tokens.csv "
        "--service-account-key-file=key.pem --service-account-signing-key-file=key.pem "
        "--service-account-issuer=https://cluster.test --service-cluster-ip-range=10.0.0.0/24 "
        "--endpoint-reconciler-type=none"
    )
    with (
        background("etcd", *etcd_flags.split(), cwd=folder),
        background("kube-apiserver", *server_flags.split(), cwd=folder),
    ):
        ready = ["kubectl", "get", "--raw=/readyz"]
        eventually(lambda: subprocess.run(ready, capture_output=True, **where).returncode == 0, 180)
        run("kubectl", "create", "namespace", "school", **where)
        labels = (f"pod-security.kubernetes.io/{mode}=restricted" for mode in ("enforce", "warn"))
        run("kubectl", "label", "namespace", "school", *labels, **where)
        yield lambda *command, **options: run(*command, **where, **options)


def admit(cluster, manifests):
    return cluster(
        "kubectl", "apply", "--dry-run=server", "--warnings-as-errors", "-f", "-", input=manifests
    )


@pytest.mark.parametrize(
    "values", ["", EVERYTHING, POSTGRESQL, f"{EVERYTHING},allInOne.enabled=true"], ids=range(4)
)
def test_pod_security_restricted_admits_it(cluster, values):
    assert "deployment.apps/school-draftmark-gateway" in admit(cluster, render(values))


def test_the_gate_refuses_a_pod_that_may_escalate(cluster):
    with pytest.raises(AssertionError, match="PodSecurity"):
        admit(cluster, render().replace("allowPrivilegeEscalation: false", ""))


def test_install_upgrade_and_roll_back(cluster):
    def state():
        listed = json.loads(cluster("kubectl", "get", "deployments", "-o", "json"))["items"]
        images = [one["spec"]["template"]["spec"]["containers"][0]["image"] for one in listed]
        return images, cluster(
            "kubectl", "get", "secret", "school-draftmark-keys", "-o", "jsonpath={.data}"
        )

    assert "curl http://127.0.0.1:8000/v1/feedback" in cluster("helm", "install", "school", CHART)
    images, key = state()
    assert len(images) == 5
    cluster("helm", "upgrade", "school", CHART, "--set", f"{EVERYTHING},image.tag=next")
    assert state() == (["draftmark:next"] * 6, key)
    cluster("helm", "rollback", "school", "1")
    assert state() == (images, key)
    assert "school-draftmark-classroom" in cluster("kubectl", "get", "persistentvolumeclaims")


def test_the_defaults_scale_all_five_and_expose_nothing():
    found = resources()
    assert Counter(kind for kind, _ in found) == {
        **dict.fromkeys(
            ("Deployment", "Service", "HorizontalPodAutoscaler", "PodDisruptionBudget"), 5
        ),
        "NetworkPolicy": 4,
        "Secret": 1,
    }
    assert "replicas" not in found["Deployment", "coherence"]["spec"]
    assert "DRAFTMARK_OPEN" not in render()


def test_the_switches():
    (only,) = (
        one for (kind, _), one in resources("allInOne.enabled=true").items() if kind == "Deployment"
    )
    assert only["spec"]["template"]["spec"]["containers"][0]["args"][:2] == ["serve", "--host"]
    sqlite, postgresql = resources(EVERYTHING), resources(POSTGRESQL)
    assert sqlite["Deployment", "classroom"]["spec"]["replicas"] == 1
    assert ("Job", "migrate") in postgresql.keys() - sqlite.keys()
    watched = resources("monitoring.serviceMonitor=true,monitoring.alerts=true")
    assert watched["PrometheusRule", "school-draftmark"]["spec"]["groups"]
    with pytest.raises(AssertionError, match="schema"):
        render("services.coherense.replicas=1")


def test_the_ingress_allows_a_whole_body_and_every_page_but_the_metrics(server):
    ingress = resources(EVERYTHING)["Ingress", "gateway"]
    size = ingress["metadata"]["annotations"]["nginx.ingress.kubernetes.io/proxy-body-size"]
    assert int(size.removesuffix("m")) * 2**20 >= MOST_BODY_BYTES
    routed = {
        rule["host"]: {one["path"] for one in rule["http"]["paths"]}
        for rule in ingress["spec"]["rules"]
    }
    classroom = [route.path for router in ROUTERS for route in router.routes]
    gateway = [*server.get("/openapi.json").json()["paths"], "/", "/docs", "/openapi.json"]
    for host, paths in (("class.test", classroom), ("api.test", gateway)):
        assert routed[host] == {re.match("/[^/]*", path)[0] for path in paths} | {"/assets"}


def pod(found, name):
    return found["Deployment", name]["spec"]["template"]["spec"]


def variables(found, name):
    return {one["name"]: one for one in pod(found, name)["containers"][0]["env"]}


def test_with_an_existing_secret_every_render_is_the_same_as_argo_cd_needs():
    assert render(POSTGRESQL) == render(POSTGRESQL)
    found = resources(POSTGRESQL)
    keys = variables(found, "gateway")["DRAFTMARK_API_KEYS"]["valueFrom"]
    assert variables(found, "classroom")["DRAFTMARK_GATEWAY_KEY"]["valueFrom"] == keys
    assert ClassroomSettings(gateway_key="first, second").gateway_key.get_secret_value() == "first"


def test_behind_the_ingress_callers_keep_their_addresses_and_a_restore_has_room():
    found = resources(EVERYTHING)
    for name in ("gateway", "classroom"):
        assert "10.0.0.0/8" in variables(found, name)["FORWARDED_ALLOW_IPS"]["value"].split(",")
    assert "FORWARDED_ALLOW_IPS" not in render()
    assert {"name": "tmp", "emptyDir": {}} in pod(found, "classroom")["volumes"]
