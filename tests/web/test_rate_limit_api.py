"""The public routes' limit per visitor."""

import time
from dataclasses import replace

import pytest

BOT = "/api/v1/bots/default"


@pytest.fixture
def settings(settings, request):
    return replace(settings, **{"rate_limit": "2/hour"} | getattr(request, "param", {}))


def statuses(client, forwarded_for):
    def ask(address):
        return client.post(f"{BOT}/ask", json={"question": "退款"}, headers={"X-Forwarded-For": address}).status_code

    return [ask(address) for address in forwarded_for]


def test_a_visitor_past_the_limit_is_told_when_to_come_back(client):
    assert statuses(client, ["", ""]) == [200, 200]

    response = client.post(f"{BOT}/ask", json={"question": "退款"})

    assert (response.status_code, response.json["error"]["code"]) == (429, "rate_limited")
    assert 0 < int(response.headers["Retry-After"]) <= 3601
    assert (
        client.post(f"{BOT}/ask", json={"question": "退款"}, environ_base={"REMOTE_ADDR": "192.0.2.9"}).status_code
        == 200
    )


def test_typing_and_preflights_do_not_use_up_questions(client):
    assert [client.get(f"{BOT}/complete?q=tk").status_code for _ in range(3)] == [200, 200, 429]
    assert [client.options(f"{BOT}/ask").status_code for _ in range(3)] == [200, 200, 200]
    assert statuses(client, ["", ""]) == [200, 200]


def test_a_forwarded_address_is_ignored_unless_a_proxy_is_declared(client):
    assert statuses(client, ["192.0.2.1", "192.0.2.2", "192.0.2.3"]) == [200, 200, 429]


@pytest.mark.parametrize("settings", [{"proxies": 1}], indirect=True)
def test_behind_a_proxy_each_visitor_is_counted_by_the_address_that_the_proxy_saw(client):
    assert statuses(client, ["192.0.2.1", "192.0.2.2", "192.0.2.1", "192.0.2.7, 192.0.2.1"]) == [200, 200, 200, 429]


@pytest.mark.parametrize("settings", [{"rate_limit": ""}], indirect=True)
def test_the_limit_can_be_off(client, caplog):
    assert statuses(client, [""] * 3) == [200] * 3
    assert not [record for record in caplog.records if record.levelname != "INFO"]


def test_a_count_ends_with_its_window(client, monkeypatch):
    assert statuses(client, [""] * 3) == [200, 200, 429]
    began = time.time()

    monkeypatch.setattr(time, "time", lambda: began + 3500)
    assert statuses(client, [""]) == [429]
    monkeypatch.setattr(time, "time", lambda: began + 3601)
    assert statuses(client, [""] * 3) == [200, 200, 429]
