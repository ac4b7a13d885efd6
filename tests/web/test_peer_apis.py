"""The routes for clients of Azure QnA Maker and AnyQ."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from qa_bot.faq import Entry

NO_MATCH = {
    "questions": [],
    "answer": "No good match found in KB.",
    "score": 0.0,
    "id": -1,
    "source": None,
    "metadata": [],
}

CLIENTS = {
    "0.2.0": """
from azure.cognitiveservices.knowledge.qnamaker.runtime import QnAMakerRuntimeClient, models
operations = QnAMakerRuntimeClient(url, CognitiveServicesCredentials(key)).runtime
""",
    "0.3.1": """
from azure.cognitiveservices.knowledge.qnamaker import QnAMakerClient, models
operations = QnAMakerClient(url, CognitiveServicesCredentials(key)).knowledgebase
""",
}
SCRIPT = """
import json, sys
from msrest.authentication import CognitiveServicesCredentials
url, key = sys.argv[1:]
{client}
def ask(question):
    try:
        return operations.generate_answer("default", models.QueryDTO(question=question, top=3)).answers[0].as_dict()
    except models.ErrorResponseException as refusal:
        return refusal.error.error.code
print(json.dumps([ask(question) for question in ("如何注册账号", "qwxz", " ")]))
"""


@pytest.fixture
def faq(fill):
    return fill(
        Entry("", "如何申请退款", "点申请退款。", category="售后"),
        Entry("", "怎么开发票", "在订单页申请。", ("发票在哪开",), category="订单", related=("1",)),
        Entry("", "怎么开发票给客户", "在商家后台开。", category="商家"),
        Entry("", "我想开通自动续费", "在会员页开通。"),
    )


@pytest.fixture
def generate(client, service, faq):
    headers = {"Authorization": f"EndpointKey {service.store.keys.create('default', '')}"}
    return lambda **body: (
        client.post("/qnamaker/knowledgebases/default/generateAnswer", json=body, headers=headers).json
    )


@pytest.fixture(scope="module")
def server(launch):
    return launch()


def test_azure_gets_one_answer_in_its_own_shape(generate):
    prompt = {"displayOrder": 0, "qnaId": 1, "qna": None, "displayText": "如何申请退款"}

    assert generate(question="发票在哪开", RankerType="QuestionOnly", userId="u", qnaId=None)["answers"] == [
        {
            "questions": ["怎么开发票", "发票在哪开"],
            "answer": "在订单页申请。",
            "score": 100,
            "id": 2,
            "source": "Editorial",
            "metadata": [{"name": "category", "value": "订单"}],
            "context": {"isContextOnly": False, "prompts": [prompt]},
        }
    ]


@pytest.mark.parametrize(
    "query", [{"question": "qwxz"}, {"question": "退款的事", "ScoreThreshold": 100}, {"qnaId": "99"}]
)
def test_azure_gets_its_placeholder_when_nothing_fits(generate, query):
    assert generate(**query)["answers"] == [NO_MATCH]


def test_azures_qna_id_overrides_the_question(generate):
    assert generate(question="怎么开发票", qnaId="1", top=100)["answers"][0]["id"] == 1


def test_azures_filters_choose_among_categories(generate):
    def first(*values, **more):
        filters = [{"name": "category", "value": value} for value in values]
        return generate(question="怎么开发票", strictFilters=filters, **more)["answers"][0]["id"]

    assert (first(), first("商家"), first("商家", "售后")) == (2, 3, -1)
    assert first("商家", "售后", strictFiltersCompoundOperationType="OR") == 3


def test_a_conflict_keeps_the_score_below_a_sure_answers(generate):
    assert generate(question="我不想开通自动续费")["answers"][0]["score"] < 70


@pytest.mark.parametrize("version", CLIENTS)
def test_microsofts_own_client_works(version, request):
    if "QNAMAKER_CLIENTS" not in os.environ:
        pytest.skip("needs QNAMAKER_CLIENTS: a folder with Microsoft's client installed in 0.2.0/ and 0.3.1/")
    server = request.getfixturevalue("server")
    key = server.service.store.keys.create("default", version)
    environment = os.environ | {"PYTHONPATH": str(Path(os.environ["QNAMAKER_CLIENTS"], version)), "no_proxy": "*"}
    command = [sys.executable, "-c", SCRIPT.format(client=CLIENTS[version]), server.url, key]

    found, missed, refused = json.loads(subprocess.check_output(command, env=environment))

    assert (found["questions"][0], found["score"]) == ("如何注册账号？", 100)
    assert (missed["id"], refused) == (-1, "invalid")


def test_anyq_gets_a_bare_array_by_get_or_post(client, faq):
    response = client.get("/anyq?question=如何申请退款")

    assert response.content_type == "application/json;charset=utf8"
    assert response.json == [
        {
            "question": "如何申请退款",
            "answer": "点申请退款。",
            "confidence": 1.0,
            "qa_id": "1",
            "json_info": '{"category":"售后"}',
        }
    ]
    assert client.post("/anyq", data='{"question": "如何申请退款"}').json == response.json
    assert client.get("/api/v1/bots/default/anyq?question=如何申请退款").json == response.json
    assert client.get("/anyq?question=qwxz").json == []
