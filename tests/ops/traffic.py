"""Visitors and an editor who keep a server busy while a test breaks something."""

import json
import socket
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from http.client import HTTPException, HTTPResponse
from pathlib import Path

import requests

from tests.fixtures.server import wait_until

QUESTIONS = ["门店几点开门", "门店几点关门", "周末门店几点开门"]
MOST_REQUESTS = 5000  # per visitor, however long a test takes


def faq_file(edition, padding=0):
    """Three entries that are candidates together. Each answer is the number of its edition."""
    rows = [f"{question},{edition}" for question in QUESTIONS]
    rows += [f"product {number} manual,see shelf {number} {'of the warehouse ' * 10}" for number in range(padding)]
    return "\n".join(["问题,答案", *rows]).encode()


def asking(question, *headers, bot="default", **options):
    """The bytes of a request, to send in one piece."""
    body = json.dumps({"question": question, **options})
    head = [f"POST /api/v1/bots/{bot}/ask HTTP/1.1", "Host: localhost", *headers, f"Content-Length: {len(body)}"]
    return "\r\n".join([*head, "", body]).encode()


def reply(client):
    response = HTTPResponse(client)
    response.begin()
    return response.status, json.load(response)


def workers_of(server):
    pid = server.process.pid
    return [int(child) for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]


class Editor:
    """Publishes editions through the API, and remembers the last that the server acknowledged."""

    def __init__(self, server):
        self._api = f"{server.url}/api/v1/bots/default/faq"
        self._http = requests.Session()
        self._http.trust_env = False
        key = server.service.store.keys.create("default", "test")
        self._http.headers.update(Authorization=f"Bearer {key}", Connection="close")
        self.sent = self.acknowledged = 0
        assert self.publish() == 200

    def publish(self, padding=0):
        """Return the status, or None if the connection failed."""
        self.sent += 1
        status = self._post("import", files={"file": ("faq.csv", faq_file(self.sent, padding))})
        if status == 200:
            self.acknowledged = self.sent
        return status

    def add(self, question):
        return self._post("entries", json={"question": question, "answer": "added"})

    def _post(self, route, **content):
        with suppress(requests.RequestException):
            return self._http.post(f"{self._api}/{route}", timeout=90, **content).status_code


@dataclass
class Visit:
    least_edition: int  # acknowledged before the question was sent
    status: int | None  # None if the connection failed
    editions: set[int]


class Traffic:
    """Three visitors. On leaving the block, no reply may have mixed editions or shown a superseded one.

    One connects anew for each question. The others keep their connections alive, and so join cohorts.
    """

    def __init__(self, server, editor):
        self.visits = []
        self._address, self._editor = ("127.0.0.1", server.port), editor
        self._ended = threading.Event()
        self._threads = [threading.Thread(target=self._visit, args=[stays]) for stays in (False, True, True)]

    def __enter__(self):
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, error_type, *_):
        self._ended.set()
        for thread in self._threads:
            thread.join()
        if not error_type:
            answered = [visit for visit in self.visits if visit.status == 200]
            assert answered
            assert [v for v in answered if len(v.editions) != 1 or min(v.editions) < v.least_edition] == []

    @property
    def statuses(self):
        return {visit.status for visit in self.visits}

    def expect(self, status=200, times=10):
        """Wait until that many more requests in a row have had this status."""
        start = len(self.visits)
        wait_until(lambda: [visit.status for visit in self.visits[start:][-times:]] == [status] * times)

    def _visit(self, stays):
        client = None
        for number in range(MOST_REQUESTS):
            if self._ended.is_set():
                break
            visit = Visit(self._editor.acknowledged, None, set())
            with suppress(OSError, HTTPException):
                client = client or socket.create_connection(self._address, 90)
                client.sendall(asking(f"{QUESTIONS[number % 3]}{'呢呀啊吧'[number % 4]}"))
                visit.status, body = reply(client)
                if visit.status == 200:
                    visit.editions = {int(c["answer"]) for c in body["candidates"] if c["question"] in QUESTIONS}
            self.visits.append(visit)
            if client and not (stays and visit.status):
                client = client.close()
            time.sleep(0.02)
        if client:
            client.close()
