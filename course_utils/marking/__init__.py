"""The hidden tests. docs/marking.md is the tour."""
