"""The settings that nbgrader_config.py may change, as `c.CourseGrader.<name>`."""

from traitlets import Bool, Float, Int, List, Unicode
from traitlets.config import Configurable


class CourseGrader(Configurable):
    enabled = Bool(False, help="Take over nbgrader's converters.").tag(config=True)
    confined = Bool(True, help="Run students' code only where the kernel confines it.").tag(
        config=True
    )
    public_packages = List(Unicode(), help="Copied into each release.").tag(config=True)
    private_packages = List(Unicode(), help="What students must never read.").tag(config=True)

    step_seconds = Float(10, help="For one statement, or one call from a test.").tag(config=True)
    total_seconds = Float(300, help="For one notebook.").tag(config=True)
    memory_mb = Int(1024, help="Beyond what the libraries take.").tag(config=True)
    disk_mb = Int(100, help="What a notebook may write.").tag(config=True)
    submission_mb = Int(100, help="All the files that one student hands in.").tag(config=True)
