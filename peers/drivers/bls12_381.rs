//! blst's C interface, made safe to call. Scalars are those of blstrs, which wraps blst's own.
use blst::*;
pub use blsttc::{group::ff::Field, Fr};

pub const SCALAR_BITS: usize = 255;

pub fn scalars(count: usize) -> Vec<Fr> {
    (0..count).map(|_| scalar()).collect()
}

pub fn scalar() -> Fr {
    Fr::random(rand::thread_rng())
}

/// As a multi-exponentiation reads them.
pub fn packed(scalars: &[Fr]) -> Vec<u8> {
    scalars.iter().flat_map(Fr::to_bytes_le).collect()
}

/// What a function writes through its first argument.
fn output<T: Default, Status>(write: impl FnOnce(&mut T) -> Status) -> T {
    let mut out = T::default();
    write(&mut out);
    out
}

macro_rules! group {
    ($name:ident, $point:ty, $affine:ty, $many:ty, $bytes:literal, $generator:ident, $mult:ident,
     $hash:ident, $to_affine:ident, $compress:ident, $uncompress:ident, $in_group:ident) => {
        pub mod $name {
            use super::*;
            pub type Point = $point;
            pub type Affine = $affine;
            pub type Encoded = [u8; $bytes];

            pub fn mul(point: &Point, k: &Fr) -> Point {
                output(|out| unsafe { $mult(out, point, k.to_bytes_le().as_ptr(), SCALAR_BITS) })
            }

            /// Of the generator.
            pub fn power(k: &Fr) -> Point {
                mul(unsafe { &*$generator() }, k)
            }

            pub fn hash(domain: &[u8], text: &[u8]) -> Point {
                let (tag, none) = (domain.as_ptr(), std::ptr::null());
                output(|out| unsafe {
                    $hash(out, text.as_ptr(), text.len(), tag, domain.len(), none, 0)
                })
            }

            pub fn affine(point: &Point) -> Affine {
                output(|out| unsafe { $to_affine(out, point) })
            }

            /// With one inversion for all.
            pub fn all_affine(points: &[Point]) -> Vec<Affine> {
                <$many>::from(points).as_slice().to_vec()
            }

            pub fn encode(point: &Point) -> Encoded {
                let mut bytes = [0; $bytes];
                unsafe { $compress(bytes.as_mut_ptr(), point) };
                bytes
            }

            /// Only a point of the subgroup.
            pub fn decode(bytes: &Encoded) -> Option<Affine> {
                let mut point = Affine::default();
                let status = unsafe { $uncompress(&mut point, bytes.as_ptr()) };
                (status == BLST_ERROR::BLST_SUCCESS && unsafe { $in_group(&point) })
                    .then_some(point)
            }
        }
    };
}

#[rustfmt::skip]
group!(g1, blst_p1, blst_p1_affine, p1_affines, 48, blst_p1_generator, blst_p1_mult,
       blst_hash_to_g1, blst_p1_to_affine, blst_p1_compress, blst_p1_uncompress,
       blst_p1_affine_in_g1);
#[rustfmt::skip]
group!(g2, blst_p2, blst_p2_affine, p2_affines, 96, blst_p2_generator, blst_p2_mult,
       blst_hash_to_g2, blst_p2_to_affine, blst_p2_compress, blst_p2_uncompress,
       blst_p2_affine_in_g2);

pub type Gt = blst_fp12;

/// With shared squarings. The crate's own wrapper goes through its thread pool.
pub fn miller_loop(p: &[g1::Affine], q: &[g2::Affine]) -> Gt {
    assert!(p.len() == q.len());
    let (ps, qs) = ([p.as_ptr(), std::ptr::null()], [q.as_ptr(), std::ptr::null()]);
    output(|out| unsafe { blst_miller_loop_n(out, qs.as_ptr(), ps.as_ptr(), p.len()) })
}

/// The lines of a Miller loop, for a point that is known in advance.
pub struct Lines(Vec<blst_fp6>);

impl Lines {
    pub fn new(q: &g2::Affine) -> Self {
        let mut lines = vec![blst_fp6::default(); 68];
        unsafe { blst_precompute_lines(lines.as_mut_ptr(), q) };
        Self(lines)
    }

    pub fn miller_loop(&self, p: &g1::Affine) -> Gt {
        output(|out| unsafe { blst_miller_loop_lines(out, self.0.as_ptr(), p) })
    }
}
