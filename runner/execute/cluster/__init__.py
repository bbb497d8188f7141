"""Runs on an existing Ray cluster, whose nodes share no folder with the driver."""
