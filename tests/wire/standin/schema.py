"""Requests held against Discord's OpenAPI description."""

import json
from functools import cache
from pathlib import Path

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

from .errors import ApiError

# discord.py sends these ids as JSON numbers. Discord takes both; its schema lists only strings.
SNOWFLAKE_KEYS = {"id", "recipient_id", "message_id", "channel_id", "guild_id", "users", "roles"}
# A component's `id` really is a number.
LEFT_ALONE = {"components"}
# discord.py writes true as 1 or True in a query, both of which Discord documents.
BOOLEANS = {"true": True, "True": True, "1": True, "false": False, "False": False, "0": False}


def check(file, template, request):
    """Raise a 400 unless the request fits the route `template` of the description in `file`."""
    route = _document(file).schema["paths"].get(template, {})
    operation = route.get(request.method.lower())
    if operation is None:
        raise ApiError(50035, breach="schema: no such route")
    declared = {p["name"]: p for p in (*route.get("parameters", ()), *operation.get("parameters", ()))}
    for name, text in (request.params | request.query).items():
        if name not in declared:
            raise ApiError(50035, breach=f"schema: no parameter {name}")
        schema = declared[name]["schema"]
        _validate(_document(file).evolve(schema=schema), _typed(text, schema), name)
    if "requestBody" in operation:
        # The payload_json of a multipart request has the shape of the JSON body.
        _validate(_body_validator(file, template, request.method), _quote_ids(request.body), "body")
    elif request.body is not None:
        raise ApiError(50035, breach="schema: the route takes no body")


@cache
def _document(file):
    return Draft202012Validator(json.loads(Path(file).read_bytes()))


@cache
def _body_validator(file, template, method):
    document = _document(file)
    body = document.schema["paths"][template][method.lower()]["requestBody"]
    return document.evolve(schema=body["content"]["application/json"]["schema"])


def _validate(validator, value, where):
    if error := best_match(validator.iter_errors(value)):
        raise ApiError(50035, breach=f"schema: {where}{error.json_path[1:]}: {error.message[:300]}")


def _typed(text, schema):
    if schema.get("type") == "boolean":
        return BOOLEANS.get(text, text)
    return int(text) if schema.get("type") == "integer" and text.isdecimal() else text


def _quote_ids(value, key=None):
    if key in LEFT_ALONE:
        return value
    if isinstance(value, dict):
        return {name: _quote_ids(item, name) for name, item in value.items()}
    if isinstance(value, list):
        return [_quote_ids(item, key) for item in value]
    return str(value) if key in SNOWFLAKE_KEYS and type(value) is int else value
