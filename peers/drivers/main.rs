//! `drivers SUITE KEY=VALUE...` serves one peer's operations to peers/driver.py, which samples them.
mod abe;
mod bench;
mod bls04;
mod bls12_381;
mod bz03;
mod frost;
mod primitives;

fn main() {
    let mut arguments = std::env::args().skip(1);
    let suite = arguments.next().expect("no suite is named");
    let bench = bench::Bench::new(arguments);
    match suite.as_str() {
        "primitives" => primitives::serve(&bench),
        "bls04" => bls04::serve(&bench),
        "bz03" => bz03::serve(&bench),
        "frost" => frost::serve(&bench),
        "bsw07" => abe::serve_bsw07(&bench),
        "fame" => abe::serve_fame(&bench),
        _ => panic!("there is no suite {suite}"),
    }
}
