import re
import sys
from pathlib import Path

import pytest

from tests.support.tutorial import TUTORIAL, environment_of, follow_tutorial

ROOT = TUTORIAL.parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.slow
def test_tutorial_leads_from_an_empty_folder_to_a_plot(tmp_path):
    plotted = follow_tutorial(tmp_path, environment_of(Path(sys.executable).parent))
    assert plotted == {"mine", "bgw05_special", "gw09_semistatic"}


def test_toolbox_example_runs():
    example = re.search(r"(?s)```python\n(.*?)```", (ROOT / "docs/reference/toolbox.md").read_text())[1]
    names = {}
    exec(example, names)
    assert names["x"] != names["y"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    prose = re.sub(r"(?s)```.*?```|`.*?`", "", page.read_text())
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", linked.read_text())
            assert anchor in {re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings}
