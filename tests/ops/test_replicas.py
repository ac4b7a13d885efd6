"""Two servers on one PostgreSQL and one Redis, behind nginx under a sub-path. nginx sends them requests in turn."""

import re
import shutil
import socket
import subprocess
from pathlib import Path
from urllib.parse import urljoin

import pytest
import requests
from bs4 import BeautifulSoup

from tests.fixtures.server import free_port, wait_until

MANUAL = Path(__file__).parents[2] / "docs/deployment.md"
FRAME = """
daemon off; master_process off; pid nginx.pid; error_log stderr; events {}
http {
    access_log off;
    client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t; uwsgi_temp_path t; scgi_temp_path t;
    %s
}
"""


@pytest.fixture
def site(serve, postgres, redis_server, tmp_path):
    """The public address, and the replicas. The proxy's configuration is the manual's."""
    if not (nginx := shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")):
        pytest.skip("needs nginx")
    port = free_port()
    shared = {
        "QA_BOT_DATABASE_URL": postgres.new_database(),
        "QA_BOT_REDIS_URL": redis_server.url,
        "QA_BOT_PUBLIC_URL": f"http://localhost:{port}/help/bot",
        "QA_BOT_PROXIES": 1,
        "QA_BOT_RATE_LIMIT": "10/hour",
        "QA_BOT_ADMIN_PASSWORD": "",
    }
    replicas = [serve(wait=False, **shared) for _ in range(2)]  # together, on an empty database
    config = re.search(r"```nginx\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)[1]
    for number, replica in enumerate(replicas, 1):
        config = config.replace(f"10.0.0.{number}:8000", f"127.0.0.1:{replica.wait().port}")
    (tmp_path / "nginx.conf").write_text(FRAME % config.replace("listen 80;", f"listen 127.0.0.1:{port};"))
    with subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as proxy:
        try:
            wait_until(lambda: listens(port))
            yield shared["QA_BOT_PUBLIC_URL"], replicas
        finally:
            proxy.terminate()


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def submit(browser, page, action, fields=None, **options):
    """Post the page's form that leads to an address which ends so."""
    for form in BeautifulSoup(page.text, "html.parser").select("form[method=post]"):
        targets = [form.get("action", page.url), *(button["formaction"] for button in form.select("[formaction]"))]
        for target in (target for target in targets if target.partition("?")[0].endswith(action)):
            hidden = {field["name"]: field.get("value", "") for field in form.select("input[type=hidden]")}
            return browser.post(urljoin(page.url, target), hidden | (fields or {}), **options)
    raise AssertionError(f"no form for {action} on {page.url}")


def test_replicas_behind_a_proxy_act_as_one_server(site, redis_server):
    address, replicas = site
    browser = requests.Session()
    browser.trust_env = False

    # One of them set up the database, and told the password.
    (password,) = re.findall(r"Password: (\w+)", "".join(replica.output() for replica in replicas))
    assert replicas[0].service.store.history.versions("default").total == 1

    # A login, an upload, its preview and its import each land on either.
    submit(browser, browser.get(f"{address}/admin"), "/login", {"password": password}).raise_for_status()
    form = browser.get(f"{address}/admin/bots/default/import")
    preview = submit(browser, form, "/import", files={"file": ("问答.csv", "问题,答案\n几点开门,十点\n".encode())})
    progress = submit(browser, preview, "/start")
    wait_until(lambda: "Refresh" not in browser.get(progress.url).headers)

    # Links, assets and the embed snippet keep the sub-path.
    embed = browser.get(f"{address}/admin/bots/default/embed")
    assert f"{address}/widget.js" in embed.text
    for page in (browser.get(f"{address}/"), embed, preview):
        for link in re.findall(r'(?:src|href|action)="(/[^"]*)"', page.text):
            assert link.startswith("/help/bot/"), link
            assert "/static/" not in link or browser.get(urljoin(address, link)).ok, link

    # Both serve the new FAQ, and count one limit between them without keeping the address.
    replies = [browser.post(f"{address}/api/v1/bots/default/ask", json={"question": "几点开门"}) for _ in range(12)]
    assert [reply.json().get("answer") for reply in replies] == ["十点"] * 10 + [None] * 2
    assert (replies[-1].status_code, int(replies[-1].headers["Retry-After"]) > 0) == (429, True)
    assert all("/ask 200" in replica.output() for replica in replicas)
    assert not redis_server.client.keys("*127.0.0.1*")
    assert not any(Path(replica.env["QA_BOT_DATA_DIR"]).exists() for replica in replicas)
