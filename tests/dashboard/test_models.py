"""Every route declares the model of its reply, and keeps to it."""

from dataclasses import replace

import pytest
from fastapi import FastAPI
from jsonschema import Draft202012Validator

from dashboard.api import add_api
from runner.results import Results
from tests.dashboard.decisions import write_decision
from tests.dashboard.drawing import every_address
from tests.dashboard.test_downloads import get_here
from tests.dashboard.test_shared_files import write_everything
from tests.support.stores import write_format_0001


def closed(document):
    """With no room for a key that a model does not name."""
    for model in document["components"]["schemas"].values():
        model.setdefault("additionalProperties", False)
    return document


def reply_schema(document, path):
    return document["paths"][path]["get"]["responses"]["200"]["content"]["application/json"][
        "schema"
    ]


def test_every_route_names_a_model_whose_every_field_has_a_type(client):
    document = client.get("/openapi.json").json()
    for path in document["paths"]:
        assert "#/components/schemas/" in str(reply_schema(document, path)), path
    for name, model in document["components"]["schemas"].items():
        for key, field in model["properties"].items() if name != "ValidationError" else ():
            assert field.keys() & {"type", "$ref", "anyOf"}, (name, key)


@pytest.mark.parametrize(
    ("write", "scheme"), [(write_everything, "small"), (write_format_0001, "elgamal")]
)
def test_every_reply_fits_the_model_that_its_route_declares(site, client, write, scheme):
    write(site.db)
    document = closed(client.get("/openapi.json").json())
    addresses = [each for each in every_address(client, scheme) if each.startswith("/api/")]
    for route, address in zip(document["paths"], addresses, strict=True):
        reply = client.get(address)
        assert reply.status_code == 200, address
        schema = reply_schema(document, route) | {"components": document["components"]}
        Draft202012Validator(schema).validate(reply.json())


@pytest.mark.parametrize("address", ["/api/measurements", "/api/compare"])
def test_a_reply_that_breaks_its_model_is_not_sent(tmp_path, monkeypatch, address):
    write_decision(path := tmp_path / "results.sqlite")
    add_api(server := FastAPI(), path)
    rows = Results.rows
    assert get_here(server, address).status_code == 200
    monkeypatch.setattr(Results, "rows", lambda *a: [replace(r, samples="many") for r in rows(*a)])
    assert get_here(server, address).status_code == 503
