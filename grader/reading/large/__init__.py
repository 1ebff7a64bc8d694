"""The answer about the large scores: which route is said to run, which to fail, and why."""
