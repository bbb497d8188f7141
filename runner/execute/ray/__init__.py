"""All that knows Ray: an instance for one run, or a cluster that shares no folder with us."""
