from dataclasses import replace

import pytest

from qa_bot.web.app import create_app
from qa_bot.web.images import image_markdown

BOT = "/api/v1/bots/default"


@pytest.fixture
def client_with(service):
    def client_with(**changes):
        service.settings = replace(service.settings, **changes)
        return create_app(service).test_client()

    return client_with


def test_only_the_servers_own_names_are_accepted_and_a_refusal_names_the_setting(client_with):
    client = client_with(public_url="https://help.example.com", allowed_hosts=("bot.lan",))

    def get(host, path="/"):
        return client.get(path, headers={"Host": host})

    for host in ["localhost:8000", "127.0.0.1", "[::1]:8000", "192.168.1.5:80", "HELP.example.com.", "bot.lan:81"]:
        assert get(host).status_code == 200, host
    for host in ["example.com", "localhost.example.com", "127.0.0.1.example.com", "help.example.com.cn"]:
        assert (get(host).status_code, "QA_BOT_PUBLIC_URL" in get(host).text) == (400, True), host
    assert get("balancer.internal", "/healthz").status_code == 200


@pytest.mark.parametrize("prefix", ["/help/bot", "/chat", "/admin-tools"])
@pytest.mark.parametrize("stripped", [True, False], ids=["the proxy strips the prefix", "it passes it on"])
def test_a_sub_path_is_kept_in_pages_redirects_and_images(client_with, service, fill, prefix, stripped):
    client, sent = client_with(public_url=f"https://example.com{prefix}"), "" if stripped else prefix
    image = service.store.images.add(b"GIF89a")
    fill(("门店在哪", image_markdown(image)))

    reply = client.post(f"{sent}{BOT}/ask", json={"question": "门店在哪"}).json

    assert f'src="https://example.com{prefix}/images/{image}"' in reply["answer_html"]
    assert client.get(f"{sent}/images/{image}").data == b"GIF89a"
    assert f'"{prefix}/static/' in client.get(f"{sent}/chat/default").text
    assert client.get(f"{sent}/admin/").location.startswith(f"{prefix}/admin/login")
    cookie = client.get(f"{sent}/admin/login").headers["Set-Cookie"]
    assert {f"Path={prefix}", "Secure", "HttpOnly", "SameSite=Lax"} <= set(cookie.split("; "))


@pytest.mark.parametrize(
    ("proxies", "forwarded", "statuses"),
    [
        (0, ["203.0.113.1", "203.0.113.2"], [200, 429]),
        (1, ["203.0.113.1", "203.0.113.2", "203.0.113.3, 203.0.113.1"], [200, 200, 429]),
        (1, ["2001:db8::1", "2001:db8:0:1::1", "2001:db8::2"], [200, 200, 429]),
        (1, ["::ffff:203.0.113.1", "::ffff:203.0.113.2", "203.0.113.1:4711"], [200, 200, 429]),
    ],
    ids=["ignored without a proxy", "only the proxy's own entry", "by IPv6 network", "however it is written"],
)
def test_a_visitor_is_known_by_forwarded_headers_only_behind_a_declared_proxy(
    client_with, proxies, forwarded, statuses
):
    client = client_with(proxies=proxies, rate_limit="1/hour")

    assert [client.get(BOT, headers={"X-Forwarded-For": value}).status_code for value in forwarded] == statuses


def test_a_count_in_redis_is_shared_and_expires_with_its_window(client_with, redis_server):
    first, second = (client_with(redis_url=redis_server.url, rate_limit="2/hour") for _ in range(2))

    responses = [client.get(BOT) for client in (first, second, first)]

    assert [response.status_code for response in responses] == [200, 200, 429]
    assert 3000 < int(responses[-1].headers["Retry-After"]) <= 3600
    assert [0 < redis_server.client.ttl(key) <= 3600 for key in redis_server.client.keys("qa-bot:*")] == [True]


def test_limits_still_hold_while_redis_is_away(client_with, redis_server):
    client = client_with(redis_url=redis_server.url, rate_limit="2/hour")
    redis_server.stop()

    assert [client.get(BOT).status_code for _ in range(3)] == [200, 200, 429]


@pytest.mark.parametrize("path", ["/", "/admin/login", BOT, "/healthz", "/nothing", "/images/nothing.png"])
def test_every_response_has_the_security_headers(client, path):
    headers = client.get(path).headers

    assert "frame-ancestors 'self'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["X-Content-Type-Options"] == "nosniff"


def test_there_are_no_metrics_until_a_token_is_set(client):
    assert client.get("/metrics", headers={"Authorization": "Bearer None"}).status_code == 404
