//! blst's primitives. Points are made from known logarithms, which check each result another way.
use crate::bench::{random_bytes, Bench};
use crate::bls12_381::*;
use blst::MultiPoint;

const DOMAIN: &[u8] = b"primitives";

fn dot(a: &[Fr], b: &[Fr]) -> Fr {
    a.iter().zip(b).fold(Fr::zero(), |sum, (x, y)| sum + x * y)
}

macro_rules! serve_group {
    ($bench:ident, $g:ident) => {
        let name = |operation| format!("{}_{operation}", stringify!($g));
        let known = || {
            let x = scalar();
            (x, $g::power(&x))
        };
        $bench.time(
            &name("mul"),
            || (known(), scalar()),
            |((_, point), k)| $g::mul(point, k),
            |((x, _), k), result| *result == $g::power(&(x * k)),
        );
        $bench.time(
            &name("hash"),
            || random_bytes(32),
            |text| $g::hash(DOMAIN, text),
            |text, result| {
                $g::decode(&$g::encode(result)).is_some() && *result != $g::hash(b"other", text)
            },
        );
        $bench.time(
            &name("decode"),
            || {
                let (_, point) = known();
                ($g::encode(&point), point)
            },
            |(bytes, _)| $g::decode(bytes),
            |(_, point), result| *result == Some($g::affine(point)),
        );

        // A power for each term of each sample would take most of the run, so only scalars are fresh.
        let logs = scalars($bench.param("terms"));
        let points = $g::all_affine(&logs.iter().map($g::power).collect::<Vec<_>>());
        $bench.time(
            &name("msm"),
            || scalars(logs.len()),
            |k| points.mult(&packed(k), SCALAR_BITS),
            |k, result| *result == $g::power(&dot(&logs, k)),
        );
    };
}

struct Pairs {
    p: Vec<g1::Affine>,
    q: Vec<g2::Affine>,
    product: Gt,
}

fn pairs(count: usize) -> Pairs {
    let (x, y) = (scalars(count), scalars(count));
    let p = |k: &Fr| g1::affine(&g1::power(k));
    let q = |k: &Fr| g2::affine(&g2::power(k));
    Pairs {
        p: x.iter().map(p).collect(),
        q: y.iter().map(q).collect(),
        product: Gt::miller_loop(&q(&Fr::one()), &p(&dot(&x, &y))).final_exp(),
    }
}

pub fn serve(bench: &Bench) {
    serve_group!(bench, g1);
    serve_group!(bench, g2);

    let one = || pairs(1);
    let looped = |pairs: &Pairs| miller_loop(&pairs.p, &pairs.q);
    let paired = |pairs: &Pairs| looped(pairs).final_exp();
    let is_product = |pairs: &Pairs, result: &Gt| *result == pairs.product;
    bench.time("miller_loop", one, looped, |pairs, value| value.final_exp() == pairs.product);
    bench.time(
        "final_exp",
        || {
            let pairs = one();
            (looped(&pairs), pairs.product)
        },
        |(value, _)| value.final_exp(),
        |(_, product), result| result == product,
    );
    bench.time("pairing", one, paired, is_product);
    bench.time("multi_pairing", || pairs(bench.param("pairs")), paired, is_product);
}
