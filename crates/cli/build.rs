//! Has the bundled games embedded again when one is added or removed.

fn main() {
    println!("cargo::rerun-if-changed=games");
}
