//! Threshold BLS on blst, with signatures in G1. blst has no sharing, so that part is written here.
use crate::bench::{random_bytes, Bench};
use crate::bls12_381::*;
use blst::{min_sig, MultiPoint, BLST_ERROR};
use blsttc::group::ff::BatchInverter;
use std::slice::from_ref;

const DOMAIN: &[u8] = b"BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_";
const WEIGHT_BITS: usize = 128;

struct Keys {
    y: g2::Affine,
    vk: Vec<g2::Affine>,
    x: Vec<Fr>,
}

fn place(member: usize) -> Fr {
    Fr::from(member as u64 + 1)
}

fn setup(n: usize, t: usize) -> Keys {
    let f = scalars(t);
    let at = |place: Fr| f.iter().rev().fold(Fr::zero(), |value, c| value * place + c);
    let x: Vec<Fr> = (0..n).map(place).map(at).collect();
    let vk = g2::all_affine(&x.iter().map(g2::power).collect::<Vec<_>>());
    Keys { y: g2::affine(&g2::power(&f[0])), vk, x }
}

fn hash(message: &[u8]) -> g1::Affine {
    g1::affine(&g1::hash(DOMAIN, message))
}

fn share(x: &Fr, message: &[u8]) -> g1::Point {
    g1::mul(&g1::hash(DOMAIN, message), x)
}

fn shares(keys: &Keys, members: &[usize], message: &[u8]) -> Vec<g1::Affine> {
    let h = g1::hash(DOMAIN, message);
    g1::all_affine(&members.iter().map(|&i| g1::mul(&h, &keys.x[i])).collect::<Vec<_>>())
}

fn combine(members: &[usize], shares: &[g1::Affine]) -> g1::Point {
    let places: Vec<Fr> = members.iter().copied().map(place).collect();
    let all = places.iter().fold(Fr::one(), |product, j| product * j);
    let denominator =
        |i: &Fr| places.iter().filter(|j| *j != i).fold(*i, |product, j| product * (j - i));
    let mut weights: Vec<Fr> = places.iter().map(denominator).collect();
    BatchInverter::invert_with_external_scratch(&mut weights, &mut places.clone());
    weights.iter_mut().for_each(|weight| *weight *= all);
    shares.mult(&packed(&weights), SCALAR_BITS)
}

/// By blst's own signature interface, which also checks both subgroups.
fn is_signature(bytes: &g1::Encoded, message: &[u8], key: &g2::Affine) -> bool {
    let verify = |signature: min_sig::Signature| {
        signature.verify(true, message, DOMAIN, &[], &min_sig::PublicKey::from(*key), true)
    };
    min_sig::Signature::from_bytes(bytes).map(verify) == Ok(BLST_ERROR::BLST_SUCCESS)
}

pub fn serve(bench: &Bench) {
    let deal = |_: &()| setup(bench.param("n"), bench.param("threshold"));
    let signature = |keys: &Keys, message: &[u8]| {
        let members = bench.quorum();
        combine(&members, &shares(keys, &members, message))
    };
    bench.time(
        "setup",
        || (),
        deal,
        |_, keys| is_signature(&g1::encode(&signature(keys, b"probe")), b"probe", &keys.y),
    );

    let keys = deal(&());
    let request = || (bench.quorum()[0], bench.message());
    bench.time(
        "share",
        request,
        |(i, message)| g1::encode(&share(&keys.x[*i], message)),
        |(i, message), bytes| is_signature(bytes, message, &keys.vk[*i]),
    );
    bench.time(
        "deserialize_share",
        || {
            let (i, message) = request();
            let made = share(&keys.x[i], &message);
            (g1::encode(&made), made)
        },
        |(bytes, _)| g1::decode(bytes),
        |(_, made), read| *read == Some(g1::affine(made)),
    );

    // One loop for both pairs is faster than Signature::verify, which runs two.
    let minus_g2 = g2::affine(&g2::power(&-Fr::one()));
    let holds = |sigma: g1::Affine, message: &[u8], key: g2::Affine| {
        miller_loop(&[sigma, hash(message)], &[minus_g2, key]).final_exp() == Gt::default()
    };
    let unless = |valid: bool, message: Vec<u8>| if valid { message } else { b"other".to_vec() };
    bench.time_check(
        "verify_share",
        |valid| {
            let (i, message) = request();
            (i, shares(&keys, from_ref(&i), &message)[0], unless(valid, message))
        },
        |(i, share, message)| holds(*share, message, keys.vk[*i]),
    );

    let answered = |valid| {
        let (members, message) = (bench.quorum(), bench.message());
        (shares(&keys, &members, &message), members, unless(valid, message))
    };
    bench.time_check("verify_shares", answered, |(shares, members, message)| {
        let weights = random_bytes(members.len() * WEIGHT_BITS / 8);
        let vk: Vec<g2::Affine> = members.iter().map(|&i| keys.vk[i]).collect();
        let sigma = g1::affine(&shares.mult(&weights, WEIGHT_BITS));
        holds(sigma, message, g2::affine(&vk.mult(&weights, WEIGHT_BITS)))
    });
    bench.time(
        "combine",
        || answered(true),
        |(shares, members, _)| g1::encode(&combine(members, shares)),
        |(_, _, message), bytes| is_signature(bytes, message, &keys.y),
    );

    let (g2_lines, y_lines) = (Lines::new(&minus_g2), Lines::new(&keys.y));
    bench.time_check(
        "verify",
        |valid| {
            let message = bench.message();
            (g1::affine(&signature(&keys, &message)), unless(valid, message))
        },
        |(sigma, message)| {
            let looped = g2_lines.miller_loop(sigma) * y_lines.miller_loop(&hash(message));
            looped.final_exp() == Gt::default()
        },
    );
}
