"""The OpenAPI document, against the application that serves it."""

import re

import pytest

schemathesis = pytest.importorskip("schemathesis")


def test_every_route_of_the_api_is_in_the_document_and_on_the_reference_page(app, client):
    rules = [rule for rule in app.url_map.iter_rules() if rule.rule.startswith(("/api/v1/bots", "/qnamaker", "/anyq"))]
    paths = client.get("/api/v1/openapi.json").json["paths"]
    page = client.get("/api/v1/docs").text

    assert rules
    for rule in rules:
        path, (method,) = re.sub("<(.+?)>", r"{\1}", rule.rule), rule.methods - {"HEAD", "OPTIONS"}
        assert method.lower() in paths[path]
        assert f'id="{method.lower()}{path}"' in page
    assert set(re.findall('href="#(.+?)"', page)) <= set(re.findall('id="(.+?)"', page))


def test_no_generated_request_crashes_a_route_or_gets_a_reply_that_the_document_does_not_describe(app, service, fill):
    from hypothesis import HealthCheck, given, settings
    from hypothesis import strategies as st
    from schemathesis.specs.openapi.checks import content_type_conformance, response_schema_conformance

    fill(("怎么退款", "点**申请退款**。"), ("怎么开发票", "在订单页申请。"))
    headers = {"Authorization": f"Bearer {service.store.keys.create('default', '')}"}
    schema = schemathesis.openapi.from_wsgi("/api/v1/openapi.json", app)
    schema.validate()
    checks = [schemathesis.checks.not_a_server_error, response_schema_conformance, content_type_conformance]
    statuses = set()

    for operation in (result.ok() for result in schema.get_all_operations()):
        cases = st.one_of(operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode)

        @settings(max_examples=15, derandomize=True, database=None, deadline=None, suppress_health_check=HealthCheck)
        @given(cases, st.integers(0, 3))
        def call(case, odds):
            if odds and "bot" in (case.path_parameters or {}):  # a made-up bot is refused before anything else is read
                case.path_parameters["bot"] = "default"
            statuses.add(case.call_and_validate(headers=headers, checks=checks).status_code)

        call()

    assert {200, 201, 404, 422} <= statuses
