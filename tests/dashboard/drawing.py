"""Pages as the server sends them, for tests that need no browser."""

from urllib.parse import quote

from dashboard.routes import PAGES


def request_for(address):
    route, _, search = address.partition("?")
    return {
        "output": "..page.children...navigation.children..",
        "outputs": [{"id": name, "property": "children"} for name in ("page", "navigation")],
        "inputs": [
            {"id": "address", "property": "pathname", "value": route},
            {"id": "address", "property": "search", "value": f"?{search}"},
            {"id": "redraw", "property": "data"},
        ],
        "changedPropIds": ["address.pathname"],
    }


def draw(client, address):
    answer = client.post("/_dash-update-component", json=request_for(address))
    assert answer.status_code == 200, address
    return str(answer.json()["response"]["page"])


def every_address(client, scheme):
    """Each page and each route, for the latest run and one of its schemes."""
    run, name = client.get("/api/runs").json()[-1]["id"], quote(scheme, safe="")
    family = quote(client.get(f"/api/schemes/{name}").json()["card"]["family"], safe="")
    required = {
        "/api/runs/{run}/difference": "?other={run}",
        "/api/runs/{run}/samples": "?scheme={name}&operation=encrypt",
        "/api/security": "?family={family}&operation=encrypt",
        "/api/recommendation": "?n=1k&subset=100",
    }
    routes = [path + required.get(path, "") for path in client.get("/openapi.json").json()["paths"]]
    addresses = [*PAGES, "/schemes/{name}", *routes]
    return [address.format(run=run, name=name, family=family) for address in addresses]
