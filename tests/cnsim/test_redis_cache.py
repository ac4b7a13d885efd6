import time

import numpy as np
import pytest

from cnsim import CnsimError
from cnsim.lexicon import Lexicon
from cnsim.lexicon.topic_model import save_topic_model

WORDS = ["医生", "病人", "打", "网站", "qwxz"]
KNOWN = 4


def records(lexicon, words=WORDS):
    return lexicon.look_up(words).records.tobytes()


def trips(server):
    return server.client.info("commandstats").get("cmdstat_mget", {"calls": 0})["calls"]


def wait_until_up(lexicon):
    deadline = time.monotonic() + 30
    while lexicon.redis_counts() is None:
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.fixture
def connect(redis_server, monkeypatch):
    """Makes a lexicon with an empty cache of its own, as another process has. A busy machine is not a hung Redis."""
    monkeypatch.setattr("cnsim.lexicon.redis_cache.TIMEOUT", 2)
    monkeypatch.setattr("cnsim.lexicon.redis_cache.PROBE_INTERVAL", 0.05)
    return lambda **options: Lexicon(redis_url=redis_server.url, **options)


def test_records_are_the_same_from_redis_and_all_processes_share_the_counts(connect, lexicon):
    first, second = connect(), connect()

    assert records(first) == records(lexicon)
    assert first.redis_counts() == {"hits": 0, "misses": KNOWN}
    assert records(second) == records(lexicon)
    assert second.redis_counts() == {"hits": KNOWN, "misses": KNOWN}
    assert lexicon.redis_counts() is None


def test_new_words_take_one_trip_and_cached_words_none(connect, redis_server):
    lexicon = connect()

    records(lexicon)
    records(lexicon)

    assert trips(redis_server) == 1


def test_only_known_words_are_stored_and_they_expire(connect, redis_server):
    records(connect())

    keys = redis_server.client.keys()
    assert len(keys) == KNOWN
    assert all(redis_server.client.ttl(key) > 0 for key in keys)


def test_after_warming_nothing_is_missed(connect, redis_server):
    lexicon = connect()

    assert lexicon.warm() == redis_server.client.dbsize() > 80_000
    records(lexicon)
    assert lexicon.redis_counts() == {"hits": KNOWN, "misses": 0}


def test_a_changed_model_never_reads_old_records(connect, tmp_path):
    for phi in [[0.9, 0.1], [0.1, 0.9]], [[0.5, 0.5], [0.5, 0.5]]:
        save_topic_model(tmp_path, ["医生", "病人"], np.array(phi))

        assert records(connect(topics=tmp_path)) == records(Lexicon(topics=tmp_path))


def flush(client, keys):
    client.flushall()


def flip_a_byte(client, keys):
    for key in keys:
        client.setrange(key, 9, bytes([client.get(key)[9] ^ 1]))


def swap_values(client, keys):
    client.mset(dict(zip(keys, client.mget(keys)[::-1], strict=True)))


def change_types(client, keys):
    for key in keys:
        client.delete(key)
        client.lpush(key, "x")


@pytest.mark.parametrize("spoil", [flush, flip_a_byte, swap_values, change_types])
def test_spoilt_values_are_passed_over_and_mended(connect, lexicon, redis_server, spoil):
    records(connect())
    keys = redis_server.client.keys()
    values = redis_server.client.mget(keys)

    spoil(redis_server.client, keys)

    assert records(connect()) == records(lexicon)
    assert redis_server.client.mget(keys) == values


@pytest.mark.parametrize(("fail", "recover"), [("stop", "start"), ("pause", "resume")])
def test_a_stopped_or_hung_redis_is_waited_for_once_and_used_again(
    connect, lexicon, redis_server, caplog, fail, recover
):
    cached = connect()
    records(cached, ["退款"])

    getattr(redis_server, fail)()
    assert [records(cached, [word]) for word in WORDS] == [records(lexicon, [word]) for word in WORDS]
    assert cached.redis_counts() is None
    assert caplog.text.count("Redis failed") == 1

    getattr(redis_server, recover)()
    wait_until_up(cached)
    before = trips(redis_server)
    records(cached, ["发票"])
    assert trips(redis_server) == before + 1


def test_a_full_redis_still_serves_what_it_has_but_cannot_be_warmed(connect, lexicon, redis_server):
    records(connect())
    redis_server.client.config_set("maxmemory", 1)
    cached = connect()

    assert records(cached, [*WORDS, "发票"]) == records(lexicon, [*WORDS, "发票"])
    assert cached.redis_counts() is not None
    with pytest.raises(CnsimError, match="room"):
        cached.warm()


def test_a_bad_url_is_refused_without_showing_its_password():
    with pytest.raises(CnsimError, match="redis://HOST") as error:
        Lexicon(redis_url="user:secret@localhost")

    assert "secret" not in str(error.value)
