"""A dealer's committee in this process, and the parts that its members play."""

from runner.sdk import G1, from_bytes, to_bytes
from tests.support.plugins import builtin_catalog, caller


def committee_of(name, curve="bn254", n=7, threshold=3, **options):
    plugin = caller(name, curve, options, n=n, threshold=threshold)
    from plugins.coin.tossers import Tossers
    from plugins.signature.signers import Signers
    from plugins.threshold.decrypters import Decrypters
    from plugins.threshold.keys import DealtKeys

    family = builtin_catalog().scheme(name).family.name
    kind = {"threshold": Decrypters, "signature": Signers, "coin": Tossers}[family]
    return kind(plugin, DealtKeys(plugin))


def member_of(committee, request, data=None):
    """The request's first signer, once it has received it and made its own share."""
    from plugins.threshold.member import Member

    member = Member(committee, request.signers[0], request)
    member.receive(data or committee.write_request(request))
    member.share()
    return member


def sent_by(committee, request, members):
    return {i: committee.write("share", committee.share(request, i)) for i in members}


def leading_point(data, group=G1):
    """The point that `data` begins with, and the bytes after it."""
    length = len(to_bytes(group.generator()))
    return from_bytes(group, data[:length]), data[length:]


def shifted(committee, share, factor):
    """The share with its point multiplied."""
    point, rest = leading_point(committee.write("share", share), type(factor))
    return committee.read("share", to_bytes(point * factor) + rest)
