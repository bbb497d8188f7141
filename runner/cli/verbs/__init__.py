"""One module for each verb, with a `main(arguments)` that returns the exit status."""

# Modules load on demand, so that no verb pays for another's imports.
VERBS = {
    "list": "the schemes, or with --experiments the experiments",
    "runs": "the runs in a results file",
    "show": "a run's comparison",
    "export": "a run as JSON, CSV, LaTeX, a figure or a report",
    "compare": "two runs or files, with significance",
    "merge": "other results files into this one",
    "predict": "costs at a scale that nobody can run",
    "floor": "each operation against the price of what it counted",
    "recommend": "rank the schemes for a workload and your needs",
    "reproduce": "check the papers' main claims on this machine",
    "dashboard": "serve the dashboard",
    "new-plugin": "start a scheme in ./plugins",
    "new-family": "start a family in ./plugins",
    "check": "test schemes for conformance",
    "curves": "the curves, with their sizes and security",
    "device": "write this machine's profile, for device=",
    "doctor": "this host's fitness for measuring",
}
