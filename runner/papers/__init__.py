"""What papers and peers state, and whether our measurements bear it out.

Each part reads the folder of conf/ that has its name: `claims`, `published` and `peers`. All three
read a stated figure with `values`, and find its rows with `matching`.
"""

from runner.papers.claims.coverage import check_coverage
from runner.papers.claims.ratios import RatioTable, Step, find_ratios
from runner.papers.claims.reading import Paper, chosen_files, for_papers, read_paper
from runner.papers.claims.verdicts import (
    VERDICTS,
    ClaimVerdict,
    Finding,
    PaperVerdict,
    Verdict,
    judge,
)
from runner.papers.exports import (
    ClaimLine,
    PairExport,
    PaperExport,
    RatioTableExport,
    StandingExport,
    claim_lines,
)
from runner.papers.peers import EXPERIMENT, Standing, race_peers, read_peers
from runner.papers.published.figures import Source, published_files, read_figures
from runner.papers.published.pairs import (
    Pair,
    PublishedRow,
    count_matches,
    find_matches,
    latest_pairs,
)

__all__ = [
    "EXPERIMENT",
    "VERDICTS",
    "ClaimLine",
    "ClaimVerdict",
    "Finding",
    "Pair",
    "PairExport",
    "Paper",
    "PaperExport",
    "PaperVerdict",
    "PublishedRow",
    "RatioTable",
    "RatioTableExport",
    "Source",
    "Standing",
    "StandingExport",
    "Step",
    "Verdict",
    "check_coverage",
    "chosen_files",
    "claim_lines",
    "count_matches",
    "find_matches",
    "find_ratios",
    "for_papers",
    "judge",
    "latest_pairs",
    "published_files",
    "race_peers",
    "read_figures",
    "read_paper",
    "read_peers",
]
