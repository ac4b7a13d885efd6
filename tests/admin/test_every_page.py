"""What holds for every page that links lead to, with hostile text wherever text can go."""

import json
from dataclasses import replace
from urllib.parse import urlencode, urljoin, urlsplit

import pytest

from qa_bot.faq import Entry
from qa_bot.ranking.tuning import Tuning
from qa_bot.store.bot_settings import BotSettings
from tests.fixtures.admin import Owner

HOSTILE = "退款'\"></textarea></title></script><img src=x onerror=a()><evil>{{7*7}}[点](javascript:a())"
ROOT = "/help/bot/"


@pytest.fixture
def settings(settings):
    return replace(settings, public_url="http://localhost" + ROOT.removesuffix("/"))


@pytest.fixture
def pages(app, service, fill):
    texts = dict.fromkeys(["title", "greeting", "fallback", "contact"], HOSTILE)
    service.store.bots.configure("default", BotSettings(**texts, tuning=Tuning(terms=(HOSTILE,))))
    service.store.keys.create("default", HOSTILE)
    [first] = fill((HOSTILE, HOSTILE))
    lists = {name: (name + HOSTILE,) for name in ("similar", "counter_examples", "other_answers")}
    [second] = fill(Entry("", "二" + HOSTILE, HOSTILE, **lists, category=HOSTILE, related=(first.id,)))
    service.store.entries.update("default", replace(second, answer="改" + HOSTILE, category=""))
    app.test_client().post("/api/v1/bots/default/ask", json={"question": "访客" + HOSTILE})
    service.journal.flush()

    owner = Owner(app, ROOT)
    owner.log_in()
    rows = [(HOSTILE, "新" + HOSTILE), ("三" + HOSTILE, HOSTILE), ("四" + HOSTILE, "")]
    file = json.dumps([{"question": question, "answer": answer, HOSTILE: HOSTILE} for question, answer in rows])
    query = urlencode(dict.fromkeys(["q", "title", "question", "category", "color"], HOSTILE))
    found = [owner.upload(file, "<evil>.json")]
    found += [owner.open(f"{path}?{query}") for path in ("test", "embed", "entries", "entries/new", "entries/choices")]
    seen = set()
    for page in found:
        for url in (urljoin(page.url, link["href"]).partition("#")[0] for link in page.html.select("a[href]")):
            if urlsplit(url).path.startswith(f"{ROOT}admin") and url not in seen:
                seen.add(url)
                found.append(owner.open(url))
    assert len(found) > 25
    return found


def test_every_page_opens_and_keeps_hostile_text_as_text(pages):
    assert sum(HOSTILE in page.text for page in pages) > 10
    for page in pages:
        assert page.status == 200, page.url
        assert not page.html.select("evil, style, script:not([src]), [style], [href^='javascript:']"), page.url
        assert not [name for tag in page.html.find_all() for name in tag.attrs if name.startswith("on")], page.url


def test_every_address_stays_under_the_sub_path(pages):
    for page in pages:
        for name in ("href", "src", "action", "formaction", "data-url"):
            for tag in page.html.select(f"[{name}]"):
                assert urljoin(page.url, tag[name]).startswith(f"http://localhost{ROOT}"), (page.url, tag)
