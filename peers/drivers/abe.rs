//! rabe's two schemes, under a policy that takes all attributes.
use crate::bench::Bench;
use rabe::schemes::{ac17, bsw};
use rabe::utils::policy::pest::PolicyLanguage::HumanPolicy;

fn quoted(name: &str) -> String {
    format!("\"{name}\"")
}

/// One gate, as ours has.
fn flat(names: &[&str]) -> String {
    names.iter().map(|name| quoted(name)).collect::<Vec<_>>().join(" and ")
}

/// rabe makes a matrix only from gates with two children. A balanced tree keeps its parser fast.
fn nested(names: &[&str]) -> String {
    match names.split_at(names.len() / 2) {
        ([], [name]) => quoted(name),
        (left, right) => format!("({} and {})", nested(left), nested(right)),
    }
}

fn serve<Keys, Key, Ciphertext>(
    bench: &Bench,
    policy_of: fn(&[&str]) -> String,
    setup: fn() -> Keys,
    keygen: impl Fn(&Keys, &[&str]) -> Key,
    encrypt: impl Fn(&Keys, &str, &[u8]) -> Ciphertext,
    decrypt: impl Fn(&Key, &Ciphertext) -> Option<Vec<u8>>,
) {
    let universe: Vec<String> = (1..=bench.param("attributes")).map(|i| format!("a{i}")).collect();
    let names: Vec<&str> = universe.iter().map(String::as_str).collect();
    let policy = policy_of(&names);
    let opens = |key: &Key, ciphertext: &Ciphertext, message: &[u8]| {
        decrypt(key, ciphertext).as_deref() == Some(message)
    };
    bench.time(
        "setup",
        || (),
        |_| setup(),
        |_, keys| {
            let few = &names[..2];
            opens(&keygen(keys, few), &encrypt(keys, &policy_of(few), b"probe"), b"probe")
        },
    );

    let keys = setup();
    let (key, probe) = (keygen(&keys, &names), encrypt(&keys, &policy, b"probe"));
    assert!(!opens(&keygen(&keys, &names[1..]), &probe, b"probe"), "an outsider decrypts");
    bench.time("keygen", || (), |_| keygen(&keys, &names), |_, key| opens(key, &probe, b"probe"));
    bench.time(
        "encrypt",
        || bench.message(),
        |message| encrypt(&keys, &policy, message),
        |message, ciphertext| opens(&key, ciphertext, message),
    );
    bench.time(
        "decrypt",
        || {
            let message = bench.message();
            (encrypt(&keys, &policy, &message), message)
        },
        |(ciphertext, _)| decrypt(&key, ciphertext),
        |(_, message), opened| opened.as_ref() == Some(message),
    );
}

pub fn serve_bsw07(bench: &Bench) {
    serve(
        bench,
        flat,
        bsw::setup,
        |(pk, msk), names| bsw::keygen(pk, msk, names).unwrap(),
        |(pk, _), policy, message| bsw::encrypt(pk, policy, HumanPolicy, message).unwrap(),
        |key, ciphertext| bsw::decrypt(key, ciphertext).ok(),
    );
}

pub fn serve_fame(bench: &Bench) {
    serve(
        bench,
        nested,
        ac17::setup,
        |(_, msk), names| ac17::cp_keygen(msk, names).unwrap(),
        |(pk, _), policy, message| ac17::cp_encrypt(pk, policy, message, HumanPolicy).unwrap(),
        |key, ciphertext| ac17::cp_decrypt(key, ciphertext).ok(),
    );
}
