"""Submissions from, and marks to, Canvas, Moodle and Brightspace."""
