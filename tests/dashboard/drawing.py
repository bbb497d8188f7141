"""Pages as the server sends them, for tests that need no browser."""

from urllib.parse import quote

from dashboard.routes import PAGES
from scripts.benchmark_dashboard import REQUIRED, load_page


def draw(client, address):
    answer = load_page(client, address)
    assert answer.status_code == 200, address
    return str(answer.json()["response"]["page"])


def every_address(client, scheme):
    """Each page and each route, for the latest run and one of its schemes."""
    run, name = client.get("/api/runs").json()[-1]["id"], quote(scheme, safe="")
    family = quote(client.get(f"/api/schemes/{name}").json()["card"]["family"], safe="")
    required = REQUIRED | {"/api/recommendation": "?n=1k&subset=100"}
    routes = [path + required.get(path, "") for path in client.get("/openapi.json").json()["paths"]]
    addresses = [*PAGES, "/schemes/{name}", *routes]
    return [address.format(run=run, other=run, name=name, family=family) for address in addresses]
