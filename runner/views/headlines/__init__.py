"""The headline figures of a run: grouped by workload, divided by subject, and set as tables."""
