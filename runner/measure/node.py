"""Runs one node's program, and talks to its relay over a socket."""

import pickle
from multiprocessing.connection import Connection

from runner.measure import host
from runner.measure.failures import classify
from runner.measure.loading import family_module
from runner.measure.order import Order
from runner.measure.post import DelayingPost
from runner.measure.rendezvous import Ending
from runner.measure.start import enter, load_bench
from runner.sdk.nodes import Links


def _run(relay: "Connection", order: Order, address: int, links: Links, node: bytes) -> Ending:
    try:
        bench = load_bench(order, lambda operation: None)
        family_module(order.scheme, "workload")  # only then can the program be found
        program, given = pickle.loads(node)
        result = program(bench, DelayingPost(address, links, relay), given)
        return Ending("ok", result=pickle.dumps(result))
    except Exception as error:
        return Ending(*classify(error, order.scheme.roots))


def main(channel: int) -> None:
    relay = Connection(channel)
    order, address, links, node = relay.recv()
    host.keep_to_measuring_kind()
    enter(order)
    relay.send(_run(relay, order, address, links, node))
