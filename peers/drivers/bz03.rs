//! blsttc's threshold cipher, which is Baek and Zheng's with verification keys in G1.
use crate::bench::Bench;
use blsttc::*;

struct Keys {
    set: SecretKeySet,
    y: PublicKey,
    vk: Vec<PublicKeyShare>,
    x: Vec<SecretKeyShare>,
}

/// A dealer gets each verification key from the secret: from the commitment it takes t powers.
fn setup(n: usize, t: usize) -> Keys {
    let set = SecretKeySet::random(t - 1, &mut rand::thread_rng());
    let x: Vec<SecretKeyShare> = (0..n).map(|i| set.secret_key_share(i)).collect();
    let vk = x.iter().map(SecretKeyShare::public_key_share).collect();
    Keys { y: set.secret_key().public_key(), set, vk, x }
}

type Shares = Vec<(usize, DecryptionShare)>;

fn shares(keys: &Keys, members: Vec<usize>, ciphertext: &Ciphertext) -> Shares {
    members.into_iter().map(|i| (i, keys.x[i].decrypt_share_no_verify(ciphertext))).collect()
}

fn combine(set: &PublicKeySet, shares: &Shares, ciphertext: &Ciphertext) -> Vec<u8> {
    set.decrypt(shares.iter().map(|(i, share)| (*i, share)), ciphertext).expect("too few shares")
}

pub fn serve(bench: &Bench) {
    let deal = |_: &()| setup(bench.param("n"), bench.param("threshold"));
    bench.time(
        "setup",
        || (),
        deal,
        |_, keys| {
            let ciphertext = keys.y.encrypt(b"probe");
            let shares = shares(keys, bench.quorum(), &ciphertext);
            combine(&keys.set.public_keys(), &shares, &ciphertext) == b"probe"
        },
    );

    let keys = deal(&());
    let (secret, public) = (keys.set.secret_key(), keys.set.public_keys());
    let encrypt = |message: &Vec<u8>| keys.y.encrypt_with_rng(&mut rand::thread_rng(), message);
    let read = |bytes: &Vec<u8>| Ciphertext::from_bytes(bytes).expect("a ciphertext is unreadable");
    let ciphertext = || encrypt(&bench.message());
    bench.time(
        "encrypt",
        || bench.message(),
        |message| encrypt(message).to_bytes(),
        |message, bytes| secret.decrypt(&read(bytes)).as_ref() == Some(message),
    );
    let written = || ciphertext().to_bytes();
    bench.time("deserialize_ciphertext", written, read, |bytes, read| read.to_bytes() == *bytes);
    bench.time_check(
        "verify_ciphertext",
        |valid| {
            let mut bytes = written();
            *bytes.last_mut().unwrap() ^= u8::from(!valid);
            read(&bytes)
        },
        Ciphertext::verify,
    );

    let request = || (bench.quorum()[0], ciphertext());
    let share = |(i, ciphertext): &(usize, Ciphertext)| {
        keys.x[*i].decrypt_share_no_verify(ciphertext).to_bytes()
    };
    let read_share =
        |bytes: &[u8; PK_SIZE]| DecryptionShare::from_bytes(*bytes).expect("a share is unreadable");
    bench.time("share", request, share, |(i, ciphertext), bytes| {
        keys.vk[*i].verify_decryption_share(&read_share(bytes), ciphertext)
    });
    bench.time(
        "deserialize_share",
        || share(&request()),
        read_share,
        |bytes, read| read.to_bytes() == *bytes,
    );
    bench.time_check(
        "verify_share",
        |valid| {
            let asked = request();
            (read_share(&share(&asked)), if valid { asked } else { (asked.0, ciphertext()) })
        },
        |(share, (i, ciphertext))| keys.vk[*i].verify_decryption_share(share, ciphertext),
    );
    bench.time(
        "combine",
        || {
            let message = bench.message();
            let ciphertext = encrypt(&message);
            (shares(&keys, bench.quorum(), &ciphertext), ciphertext, message)
        },
        |(shares, ciphertext, _)| combine(&public, shares, ciphertext),
        |(_, _, message), opened| opened == message,
    );
}
