"""The workload of the family signature."""

from tests.support.plugins import caller


def test_a_signature_fits_its_message_though_shares_turn_out_costly_while_it_is_made():
    bench = caller("bls04", n=4, threshold=2)
    from plugins.signature.signers import Signers
    from plugins.signature.workload import Signing
    from plugins.threshold.establishment import keys_for

    verdicts = iter([False])
    bench.is_costly = lambda *_: next(verdicts, True)
    trial = Signing(bench, Signers(bench, keys_for(bench)), 32).trials()["verify"](5)
    assert bench.call("verify", *trial.arguments) is True
