//! The driver's side of the conversation that peers/driver.py describes.
use rand::{seq::index, thread_rng, RngCore};
use std::{collections::HashMap, hint::black_box, time::Instant};

pub struct Bench {
    params: HashMap<String, usize>,
}

impl Bench {
    pub fn new(arguments: impl Iterator<Item = String>) -> Self {
        let parse = |argument: String| {
            let (key, value) = argument.split_once('=').expect("expected KEY=VALUE");
            (key.to_owned(), value.parse().expect("expected a count"))
        };
        Self { params: arguments.map(parse).collect() }
    }

    pub fn param(&self, name: &str) -> usize {
        *self.params.get(name).unwrap_or_else(|| panic!("{name} is not set"))
    }

    pub fn message(&self) -> Vec<u8> {
        random_bytes(self.param("message_size"))
    }

    /// A random quorum, counted from 0.
    pub fn quorum(&self) -> Vec<usize> {
        index::sample(&mut thread_rng(), self.param("n"), self.param("threshold")).into_vec()
    }

    /// Every call gets a fresh input, and every result is checked. Neither is timed, nor is freeing.
    pub fn time<Input, Output>(
        &self,
        operation: &str,
        make: impl Fn() -> Input,
        run: impl Fn(&Input) -> Output,
        is_right: impl Fn(&Input, &Output) -> bool,
    ) {
        println!("{operation}");
        while let calls @ 1.. = hear() {
            let inputs: Vec<Input> = (0..calls).map(|_| make()).collect();
            let mut outputs = Vec::with_capacity(calls);
            println!("ready");
            hear();

            let (cpu_start, start) = (cpu_seconds(), Instant::now());
            outputs.extend(inputs.iter().map(|input| black_box(run(black_box(input)))));
            let (wall, cpu) = (start.elapsed().as_secs_f64(), cpu_seconds() - cpu_start);
            println!("{wall} {cpu}");
            hear();

            for (input, output) in inputs.iter().zip(&outputs) {
                assert!(is_right(input, output), "{operation} gave a wrong result");
            }
            println!("verified");
        }
    }

    /// For an operation that accepts or refuses. `make(false)` gives an input that it must refuse.
    pub fn time_check<Input>(
        &self,
        operation: &str,
        make: impl Fn(bool) -> Input,
        accepts: impl Fn(&Input) -> bool,
    ) {
        assert!(!accepts(&make(false)), "{operation} accepts a bad input");
        self.time(operation, || make(true), accepts, |_, accepted| *accepted);
    }
}

pub fn random_bytes(count: usize) -> Vec<u8> {
    let mut bytes = vec![0; count];
    thread_rng().fill_bytes(&mut bytes);
    bytes
}

fn hear() -> usize {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).expect("cannot read a request");
    line.trim().parse().expect("expected a count")
}

fn cpu_seconds() -> f64 {
    let mut now = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    unsafe { libc::clock_gettime(libc::CLOCK_PROCESS_CPUTIME_ID, &mut now) };
    now.tv_sec as f64 + 1e-9 * now.tv_nsec as f64
}
