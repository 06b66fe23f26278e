"""Checking real answers and frames against the API's served docs."""

import json
from functools import cache

from django.test import Client
from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match


@cache
def served_schema():
    return json.loads(Client().get("/api/openapi.json").content)


@cache
def operations():
    """By their methods and their paths under /api/v1/, as in "GET cards/"."""
    return {
        f"{method.upper()} {path.removeprefix('/api/v1/')}": operation
        for path, methods in served_schema()["paths"].items()
        for method, operation in methods.items()
    }


def query_names(route):
    parameters = operations()[route].get("parameters", [])
    return [each["name"] for each in parameters if each["in"] == "query"]


def socket_message_types(name):
    """Every `type` that the schema with this name allows."""
    schema = served_schema()["components"]["schemas"][name]
    if "anyOf" not in schema:
        return set(schema["properties"]["type"]["enum"])
    names = (option["$ref"].rpartition("/")[2] for option in schema["anyOf"])
    return set().union(*map(socket_message_types, names))


def assert_fits(value, schema, what):
    """Stricter than the docs, which let answers gain fields: here each has to be described."""
    whole = _closed(schema) | {"components": _components()}
    validator = Draft202012Validator(whole, format_checker=Draft202012Validator.FORMAT_CHECKER)
    fault = best_match(validator.iter_errors(value))
    assert fault is None, f"{what}, at {fault.json_path}: {fault.message[:500]}"


def assert_is(name, value):
    assert_fits(value, {"$ref": f"#/components/schemas/{name}"}, name)


def assert_described(route, response):
    responses = operations()[route]["responses"]
    fallback = responses["default"] if 400 <= response.status_code < 500 else None
    described = responses.get(str(response.status_code), fallback)
    assert described, f"{route} answered {response.status_code}."
    if "content" not in described:
        assert not response.content
        return
    media_type = response["Content-Type"].partition(";")[0]
    schema = described["content"][media_type]["schema"]
    if media_type == "application/json":
        assert_fits(json.loads(response.content), schema, route)


@cache
def _components():
    return _closed(served_schema()["components"])


def _closed(schema):
    if isinstance(schema, list):
        return [*map(_closed, schema)]
    if not isinstance(schema, dict):
        return schema
    inner = {key: _closed(value) for key, value in schema.items()}
    return {"additionalProperties": False} | inner if "properties" in schema else inner
