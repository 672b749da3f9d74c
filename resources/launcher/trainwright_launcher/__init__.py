"""Starts a project on a training machine, and keeps its results. It needs only Python 3.8's standard library."""
