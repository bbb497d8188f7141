"""The dashboard's command line."""

import errno
import ipaddress
import socket

from db.files import holds_results, locate
from runner.cli.arguments import VerbParser
from runner.errors import UsageError
from runner.terminal import tell


def main(arguments: list[str]) -> int:
    parser = VerbParser("dashboard", "Serve a results file as web pages and a JSON API.")
    parser.add_db()
    parser.add_argument(
        "--port", type=int, default=8050, help="default: %(default)s; 0 picks a free one"
    )
    parser.add_argument(
        "--host", default="127.0.0.1", help="default: %(default)s, which is this machine only"
    )
    options = parser.parse_args(arguments)
    path = locate(options.db)
    holds_results(path)  # refuses a file that is not ours before anything is served
    with _listen(options.host, options.port) as listener:
        import uvicorn

        from dashboard.app import create_app
        from dashboard.warming import warm_up

        address, port = listener.getsockname()[:2]
        name = f"[{address}]" if ":" in address else address
        private = ipaddress.ip_address(address).is_loopback
        app = create_app(path, hosts=[name, options.host, "localhost"] if private else ["*"])
        if not private:
            tell("warning: whoever can reach this port can read the results")
        warm_up()
        print(f"Serving {path} at http://{name}:{port}/ (Ctrl-C stops)", flush=True)
        config = uvicorn.Config(app, log_level="warning", ws="none", timeout_graceful_shutdown=2)
        uvicorn.Server(config).run([listener])
    return 0


def _listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise UsageError(f"--port {port} is not a port", "Use a number from 0 to 65535.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    fix = "Give --host an address of this machine, such as 127.0.0.1."
    if not host:
        raise UsageError("--host is empty", fix)  # the system would take it for every address
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        code = getattr(error, "errno", None)
        if code in (errno.EADDRINUSE, errno.EACCES):
            problem = "is taken" if code == errno.EADDRINUSE else "is reserved"
            raise UsageError(
                f"--port {port} {problem}", "Choose another, or --port 0 for any free one."
            ) from error
        raise UsageError(f"--host {host} cannot be listened on", fix) from error
