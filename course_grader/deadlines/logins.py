"""What may be enrolled as a student's id."""

import re

# A login becomes a folder's name. This also leaves out a spreadsheet's 1.23E+11.
LOGIN = re.compile(r"(?![\d.,]+E\+\d+$)\w[\w.@+'-]{0,127}")
