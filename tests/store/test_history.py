import random
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

import pytest

from qa_bot.store.errors import NotFoundError
from qa_bot.store.history import Change


def test_history_shows_what_each_version_changed(store, add):
    nine = add("几点开门", "九点")
    ten = store.entries.update("default", replace(nine, answer="十点"), author="api").entry
    store.entries.delete("default", [nine.id])

    versions = store.history.versions("default").items

    assert [(v.number, v.author, v.added, v.changed, v.removed) for v in versions] == [
        (3, "admin", 0, 0, 1),
        (2, "api", 0, 1, 0),
        (1, "admin", 1, 0, 0),
    ]
    assert abs(datetime.now(UTC) - store.history.version("default", 2).at) < timedelta(minutes=10)
    assert [store.history.changes("default", number).items for number in (1, 2, 3)] == [
        [Change(None, nine)],
        [Change(nine, ten)],
        [Change(ten, None)],
    ]


def test_rolling_back_gives_exactly_the_faq_of_any_version(store, add):
    chance = random.Random(1)
    states = {0: []}
    for step in range(30):
        entries = store.entries.all("default")
        action = chance.choice(["add", "add", "edit", "delete", "back"]) if entries else "add"
        if action == "add":
            add(f"问题{step}", similar=(f"问法{step}",), valid_until=date(2030, 1, 1))
        elif action == "edit":
            store.entries.update("default", replace(chance.choice(entries), answer=f"答案{step}"))
        elif action == "delete":
            store.entries.delete("default", [chance.choice(entries).id])
        else:
            store.history.roll_back("default", chance.choice(list(states)))
        states[store.bots.get("default").version] = store.entries.all("default")

    for number in chance.sample(list(states), len(states)):
        store.history.roll_back("default", number)
        assert store.entries.all("default") == states[number]


def test_a_version_that_does_not_exist_is_refused(store, add):
    add("几点开门")

    for number in (-1, 2, 10**30):
        with pytest.raises(NotFoundError, match="最新的版本是 1"):
            store.history.roll_back("default", number)


def test_an_edit_that_fails_halfway_leaves_no_trace(store, add):
    entry = add("几点开门", "九点")

    with pytest.raises(KeyboardInterrupt), store.entries.editing("default") as edit:
        edit.save("admin", "修改", [replace(entry, answer="十点")])
        raise KeyboardInterrupt

    assert (store.entries.all("default"), store.history.versions("default").total) == ([entry], 1)
