"""`make bench`: each interface beside its stock equivalent, as Markdown tables."""

import argparse
import platform

import psutil

from benchmarks import drag, explorers, first_cells, grading, lms, self_checks

parser = argparse.ArgumentParser(prog="make bench ARGS=", description=__doc__)
parser.add_argument(
    "--stock",
    type=int,
    default=grading.CLASS,
    metavar="N",
    help="give the stock tools only N submissions, and scale their time to the class "
    "(by default they get all of them, which takes over an hour)",
)
PARTS = [*grading.PARTS, "explorers", "self-checks", "lms"]
parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
options = parser.parse_args()
if not 2 <= options.stock <= grading.CLASS:
    parser.error(f"--stock takes a number from 2 to {grading.CLASS}")

memory = psutil.virtual_memory().total / 2**30
print(f"{psutil.cpu_count()} cores, {memory:.0f} GB, Python {platform.python_version()}")
grading.main(options.only, options.stock)
if "explorers" in options.only:
    explorers.main()
    first_cells.main()
    drag.main()
if "self-checks" in options.only:
    self_checks.main()
if "lms" in options.only:
    lms.main([20, 2000])
