"""JSON in and out."""

from typing import Any

import orjson
from flask import Request, Response
from marshmallow import Schema
from webargs.flaskparser import FlaskParser
from werkzeug.exceptions import BadRequest


def respond(data: object, status: int = 200) -> Response:
    """Return the data as JSON. Replies' schemas only document them: a dump by schema would cost more than ranking."""
    return Response(orjson.dumps(data, option=orjson.OPT_SERIALIZE_NUMPY), status, mimetype="application/json")


class Parser(FlaskParser):
    """Reads a body as JSON whatever its Content-Type says, so that a plain `curl -d` works."""

    def load_json(self, req: Request, schema: Schema) -> dict[str, Any]:
        try:
            # Unlike the standard parser, orjson refuses lone surrogates, NaN and bottomless nesting.
            body = orjson.loads(req.get_data().removeprefix(b"\xef\xbb\xbf"))
        except orjson.JSONDecodeError as error:
            raise BadRequest(f"The body is not JSON in UTF-8: {error}.") from None
        if not isinstance(body, dict):
            raise BadRequest('The body must be a JSON object, such as {"question": "…"}.')
        return body
