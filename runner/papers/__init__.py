"""What papers and peers state, and whether our measurements bear it out."""

from runner.papers.claims.coverage import check_coverage
from runner.papers.claims.figures import latest_pairs
from runner.papers.claims.papers import Paper, chosen_files, read_paper
from runner.papers.claims.verdicts import (
    VERDICTS,
    ClaimVerdict,
    Finding,
    PaperVerdict,
    Verdict,
    judge,
    judge_files,
)
from runner.papers.peers import EXPERIMENT, Race, Standing, race_peers, read_peers
from runner.papers.published.figures import Source, published_files, read_figures
from runner.papers.published.matching import count_matches, find_matches
from runner.papers.published.pairs import Pair
from runner.papers.published.ratios import Party, Ratios, RatioTable, StepRatios, find_ratios

__all__ = [
    "EXPERIMENT",
    "VERDICTS",
    "ClaimVerdict",
    "Finding",
    "Pair",
    "Paper",
    "PaperVerdict",
    "Party",
    "Race",
    "RatioTable",
    "Ratios",
    "Source",
    "Standing",
    "StepRatios",
    "Verdict",
    "check_coverage",
    "chosen_files",
    "count_matches",
    "find_matches",
    "find_ratios",
    "judge",
    "judge_files",
    "latest_pairs",
    "published_files",
    "race_peers",
    "read_figures",
    "read_paper",
    "read_peers",
]
