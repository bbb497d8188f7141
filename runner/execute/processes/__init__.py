"""Starts and supervises the processes that measure."""
