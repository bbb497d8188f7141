//! frost-ed25519. The session comes from frost-core's `internals`, so that it is derived only once.
use crate::bench::Bench;
use frost_core::{BindingFactorList, Challenge, Ciphersuite, GroupCommitment};
use frost_ed25519::keys::{generate_with_dealer, IdentifierList};
use frost_ed25519::keys::{KeyPackage, PublicKeyPackage, SecretShare};
use frost_ed25519::round1::{self, SigningCommitments, SigningNonces};
use frost_ed25519::round2::{self, SignatureShare};
use frost_ed25519::{aggregate, Ed25519Sha512 as Suite, Identifier, SigningPackage};
use rand::thread_rng;
use std::collections::BTreeMap;

type Dealt = (BTreeMap<Identifier, SecretShare>, PublicKeyPackage);
type Committed = (SigningNonces, SigningCommitments);
type Session = (BindingFactorList<Suite>, GroupCommitment<Suite>, Challenge<Suite>);

struct Keys {
    members: Vec<KeyPackage>,
    public: PublicKeyPackage,
}

struct Request {
    package: SigningPackage,
    signers: Vec<(usize, Committed)>,
}

impl Keys {
    /// Without each member's check of its share against the dealer's commitment, which is slow.
    fn new((shares, public): &Dealt, t: u16) -> Self {
        let package = |(id, share): (&Identifier, &SecretShare)| {
            let vk = public.verifying_shares()[id];
            KeyPackage::new(*id, *share.signing_share(), vk, *public.verifying_key(), t)
        };
        Self { members: shares.iter().map(package).collect(), public: public.clone() }
    }

    fn commit(&self, i: usize) -> Committed {
        round1::commit(self.members[i].signing_share(), &mut thread_rng())
    }

    fn request(&self, signers: Vec<(usize, Committed)>, message: &[u8]) -> Request {
        let list = signers.iter().map(|(i, (_, sent))| (*self.members[*i].identifier(), *sent));
        Request { package: SigningPackage::new(list.collect(), message), signers }
    }

    fn session(&self, package: &SigningPackage) -> Session {
        let y = self.public.verifying_key();
        let factors = frost_core::compute_binding_factor_list(package, y, &[]).unwrap();
        let r = frost_core::compute_group_commitment(package, &factors).unwrap();
        let challenge = Suite::challenge(&r.clone().to_element(), y, package.message()).unwrap();
        (factors, r, challenge)
    }

    /// Of the request's first signer.
    fn share(&self, request: &Request) -> SignatureShare {
        let (i, (nonces, _)) = &request.signers[0];
        round2::sign(&request.package, nonces, &self.members[*i]).unwrap()
    }

    fn accepts(&self, request: &Request, session: &Session, share: &SignatureShare) -> bool {
        let (member, (factors, r, challenge)) = (&self.members[request.signers[0].0], session);
        let (id, vk, package) = (*member.identifier(), member.verifying_share(), &request.package);
        frost_core::verify_signature_share_precomputed(
            id, package, factors, r, share, vk, *challenge,
        )
        .is_ok()
    }

    /// From one session, as t calls of `sign` would make the inputs t times as slow as `aggregate`.
    fn shares(&self, request: &Request) -> BTreeMap<Identifier, SignatureShare> {
        let (factors, r, challenge) = self.session(&request.package);
        let share = |(i, (nonces, _)): &(usize, Committed)| {
            let (key, id) = (&self.members[*i], self.members[*i].identifier());
            let lambda = frost_core::derive_interpolating_value(id, &request.package).unwrap();
            let rho = factors.get(id).unwrap().clone();
            (*id, Suite::compute_signature_share(&r, nonces, rho, lambda, key, challenge))
        };
        request.signers.iter().map(share).collect()
    }
}

pub fn serve(bench: &Bench) {
    let (n, t) = (bench.param("n") as u16, bench.param("threshold") as u16);
    let deal = |_: &()| generate_with_dealer(n, t, IdentifierList::Default, thread_rng()).unwrap();
    let committed = |keys: &Keys, members: &[usize]| -> Vec<(usize, Committed)> {
        members.iter().map(|&i| (i, keys.commit(i))).collect()
    };
    let request = |keys: &Keys| keys.request(committed(keys, &bench.quorum()), &bench.message());
    let sign = |keys: &Keys, request: &Request| {
        aggregate(&request.package, &keys.shares(request), &keys.public)
    };
    bench.time(
        "setup",
        || (),
        deal,
        |_, dealt| {
            let keys = Keys::new(dealt, t);
            sign(&keys, &request(&keys)).is_ok()
        },
    );

    let keys = &Keys::new(&deal(&()), t);
    let is_valid = |request: &Request, share: &SignatureShare| {
        keys.accepts(request, &keys.session(&request.package), share)
    };
    bench.time(
        "commit",
        || bench.quorum(),
        |members| keys.commit(members[0]),
        |members, made| {
            let mut signers = committed(keys, &members[1..]);
            signers.push((members[0], made.clone()));
            sign(keys, &keys.request(signers, b"probe")).is_ok()
        },
    );
    bench.time(
        "deserialize_commitment",
        || keys.commit(0).1.serialize().unwrap(),
        |bytes| SigningCommitments::deserialize(bytes).unwrap(),
        |bytes, read| read.serialize().unwrap() == *bytes,
    );
    bench.time(
        "session",
        || request(keys),
        |request| keys.session(&request.package),
        |request, session| keys.accepts(request, session, &keys.share(request)),
    );
    bench.time("share", || request(keys), |request| keys.share(request), is_valid);
    bench.time_check(
        "verify_share",
        |valid| {
            let asked = request(keys);
            let share = if valid { keys.share(&asked) } else { keys.share(&request(keys)) };
            (keys.session(&asked.package), asked, share)
        },
        |(session, request, share)| keys.accepts(request, session, share),
    );

    let y = keys.public.verifying_key();
    bench.time(
        "combine",
        || {
            let asked = request(keys);
            (keys.shares(&asked), asked.package)
        },
        |(shares, package)| aggregate(package, shares, &keys.public).unwrap(),
        |(_, package), signature| y.verify(package.message(), signature).is_ok(),
    );
    bench.time_check(
        "verify",
        |valid| {
            let asked = request(keys);
            let message = if valid { asked.package.message().clone() } else { b"other".to_vec() };
            (message, sign(keys, &asked).unwrap())
        },
        |(message, signature)| y.verify(message, signature).is_ok(),
    );
}
