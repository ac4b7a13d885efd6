import json

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from qa_bot.ranking.question import MAX_QUESTION_LENGTH

CHARACTERS = st.characters(exclude_categories=()) | st.sampled_from("\0\ud800\udfff😀\u200d\u202e不没的退款一万.9eN ?")
MESSAGES = st.text(CHARACTERS, max_size=40) | st.text(CHARACTERS, min_size=1, max_size=2).map(
    lambda piece: piece * (MAX_QUESTION_LENGTH // len(piece))
)
seeded = settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck), max_examples=150)


@pytest.fixture(autouse=True)
def faq(fill):
    fill(("怎么申请退款", "在订单页申请"), ("3.8 版不能升级", "请重装"))


@seeded
@given(message=MESSAGES)
@example(message="\ud800")
@example(message="\0")
@example(message="😀" * MAX_QUESTION_LENGTH)
@example(message="\ufdfa" * MAX_QUESTION_LENGTH)  # each becomes 18 characters when it is normalised
def test_any_message_gets_a_reply_or_a_refusal_and_can_be_logged(client, service, caplog, message):
    caplog.clear()

    response = client.post("/api/v1/bots/default/ask", data=json.dumps({"question": message}))
    completion = client.get("/api/v1/bots/default/complete", query_string={"q": message.encode(errors="surrogatepass")})
    service.journal.flush()

    assert {response.status_code, completion.status_code} <= {200, 400, 422}
    assert response.status_code != 200 or 0 <= response.json["confidence"] <= 1
    assert not [record for record in caplog.records if record.levelname == "ERROR"]
