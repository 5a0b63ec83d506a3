"""Programs that others wrote, unchanged, against the real server."""

import json
import re

import language_tool_python

from programs import NODE_MODULES, ROOT, run


def test_a_language_tool_client(server):
    text = "🐕 My sister work in a bank. Her flat is beautifull."
    with language_tool_python.LanguageTool("en-GB", remote_server=str(server.base_url)) as tool:
        assert tool.correct(text) == "🐕 My sister works in a bank. Her flat is beautiful."
        tool.disable_spellchecking()
        assert [match.replacements[0] for match in tool.check(text)] == ["works"]


def test_the_manuals_typescript_compiles_against_the_generated_client_and_works(server, tmp_path):
    example = re.search(r"```ts\n(.*?)```", (ROOT / "docs" / "mobile.md").read_text(), re.S)[1]
    arguments = json.dumps([str(server.base_url), "", "🐕 My sister work here."])[1:-1]
    call = f"console.log(JSON.stringify(await corrections({arguments})));"
    (tmp_path / "app.ts").write_text(example + call)
    (tmp_path / "openapi.json").write_text(server.get("/openapi.json").text)
    (tmp_path / "package.json").write_text('{"type": "module"}')
    (tmp_path / "node_modules").symlink_to(NODE_MODULES)
    generate = re.search(
        r"npx (openapi-typescript) \S+ (.*)", (ROOT / "docs" / "mobile.md").read_text()
    )
    run(NODE_MODULES / ".bin" / generate[1], "openapi.json", *generate[2].split(), cwd=tmp_path)
    flags = ["--strict", "--module", "nodenext", "--target", "es2022"]
    run(NODE_MODULES / ".bin" / "tsc", *flags, "app.ts", cwd=tmp_path)
    assert json.loads(run("node", "app.js", cwd=tmp_path)) == [{"wrong": "work", "right": "works"}]


def test_schemathesis_finds_no_fault_and_no_reply_outside_the_schema(server, tmp_path):
    checks = "not_a_server_error,status_code_conformance,response_schema_conformance"
    # 503 is the right answer to a deadline of a microsecond.
    (tmp_path / "schemathesis.toml").write_text(
        '[checks.not_a_server_error]\nexpected-statuses = ["2xx", "4xx", "503"]\n'
    )
    url = server.base_url.join("/openapi.json")
    run(
        "schemathesis",
        "run",
        url,
        "--checks",
        checks,
        "--seed",
        1,
        "--max-examples",
        40,
        "--suppress-health-check",
        "all",
        cwd=tmp_path,
    )
    assert "internal_error" not in server.get("/metrics").text
