"""A fork server of processes that run the module in argv[1]. Its socket is in argv[2]."""

import gc
import os
import socket
import sys
from importlib import import_module

from runner.measure.fork_server import ForkServer

if __name__ == "__main__":
    gc.disable()
    import_module("runner.sdk.compiled")  # or each round of some families would
    supervisor = socket.socket(fileno=int(sys.argv[2]))
    ForkServer(import_module(sys.argv[1]).main, supervisor).serve()
    os._exit(0)  # only this closes the socket, so the supervisor then finds the status settled
