"""Times libraries from the package registry beside our schemes. See docs/reference/peers.md."""
