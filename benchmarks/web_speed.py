"""How long the pages and the API take as a FAQ grows: `python -m benchmarks.web_speed`.

Requests go through Flask's test client, to SQLite.
"""

import time
from collections.abc import Callable
from io import BytesIO
from itertools import cycle
from pathlib import Path
from typing import Any

from flask.testing import FlaskClient

from benchmarks.large_faqs import faq_file, unseen_questions
from benchmarks.timing import milliseconds, print_by_size
from qa_bot.service import Service
from qa_bot.settings import Settings
from qa_bot.web.app import create_app

ADMIN, API = "/admin/bots/default/", "/api/v1/bots/default/"
PASSWORD = "benchmark"
PAGES = {
    "chat page": "/",
    "overview": ADMIN,
    "entry list": f"{ADMIN}entries",
    "entry list, last page": f"{ADMIN}entries?page=9999",
    "entry list, search": f"{ADMIN}entries?q=电话",
    "editor": f"{ADMIN}entries/500",
    "test box": f"{ADMIN}test?q=酒店的电话是多少",
    "the import's changes": f"{ADMIN}history/2",
}


def logged_in(service: Service) -> FlaskClient:
    service.store.login.set_password(PASSWORD)
    app = create_app(service)
    app.config["WTF_CSRF_ENABLED"] = False
    client = app.test_client()
    client.post("/admin/login", data={"password": PASSWORD})
    return client


def request(client: FlaskClient, path: str, **options: Any) -> Callable[[], Any]:
    """Return an action that must succeed, and returns its JSON. With a body, it is a POST."""
    options.setdefault("method", "POST" if options.keys() & {"data", "json"} else "GET")

    def send() -> Any:
        response = client.open(path, follow_redirects=True, **options)
        assert response.status_code < 300 and "login" not in response.request.path, (path, response.status_code)
        return response.json

    return send


def measure(size: int, folder: Path) -> dict[str, float]:
    service, file = Service(Settings(data_dir=folder)), faq_file(size)
    client = logged_in(service)
    times = _importing(client, file)
    assert service.store.entries.count("default") > 0.99 * size
    times |= {name: milliseconds(request(client, path), 3) for name, path in PAGES.items()}
    times |= {"health check": milliseconds(request(client, f"{ADMIN}health"))}
    times |= _editing(client, service.store.entries.count("default"))
    return times | _api(client, service, file)


def _importing(client: FlaskClient, file: bytes) -> dict[str, float]:
    preview = client.post(f"{ADMIN}import", data={"file": (BytesIO(file), "faq.jsonl")}).location

    def confirm() -> None:
        progress = client.post(f"{preview}/start", data={"version": 1}).location
        while "Refresh" in client.get(progress).headers:
            time.sleep(0.05)

    return {"import preview": milliseconds(request(client, preview)), "import, until live": milliseconds(confirm)}


def _editing(client: FlaskClient, size: int) -> dict[str, float]:
    entry = {"question": "改过的问题", "answer": "改过的答案", "revision": 2, "enabled": "on"}
    blanks = dict.fromkeys(["similar", "counter_examples", "category", "valid_from", "valid_until"], "")
    ask = request(client, f"{API}ask", json={"question": entry["question"]})

    def until_found() -> None:
        while ask()["answer"] != entry["answer"]:
            time.sleep(0.05)

    actions = {
        "save a new wording": request(client, f"{ADMIN}entries/500", data=entry | blanks),
        "until visitors find it": until_found,
        "turn every entry off": request(client, f"{ADMIN}entries", data={"action": "disable", "every": size}),
        "roll that back, until live": request(client, f"{ADMIN}history/2/restore", data={"revision": 4}),
        "export to Excel": request(client, f"{ADMIN}export.xlsx"),
    }
    return {name: milliseconds(action) for name, action in actions.items()}


def _api(client: FlaskClient, service: Service, file: bytes) -> dict[str, float]:
    key = {"headers": {"Authorization": f"Bearer {service.store.keys.create('default', 'benchmark')}"}}
    questions = cycle(unseen_questions(200))
    change = request(client, f"{API}faq/entries/500", method="PATCH", json={"answer": "新的答案"}, **key)
    ask = request(client, f"{API}ask", json={"question": service.entry("default", "500").question})

    def change_answer() -> None:
        change()
        assert ask()["answer"] == "新的答案"

    times = {
        "ask": milliseconds(lambda: request(client, f"{API}ask", json={"question": next(questions)})(), 100),
        "complete": milliseconds(lambda: request(client, f"{API}complete?q={next(questions)[:3]}")(), 100),
        "entry list": milliseconds(request(client, f"{API}faq/entries", **key), 3),
        "export": milliseconds(request(client, f"{API}faq/export?format=jsonl", **key)),
        "import, unchanged": milliseconds(
            request(client, f"{API}faq/import", data={"file": (BytesIO(file), "faq.jsonl")}, **key)
        ),
        "a new answer, until live": milliseconds(change_answer),
    }
    service.warm_up()  # so that no indexing runs on into the next size
    return {f"API: {name}": time for name, time in times.items()}


if __name__ == "__main__":
    print_by_size("ms, by entries", measure)
