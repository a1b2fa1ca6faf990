"""From a submitted folder to verdicts: intake, repair, the running notebook, and the judge."""
