//! The engine as WebAssembly, with the script that loads it.

use std::borrow::Cow;

#[derive(rust_embed::Embed)]
#[folder = "$OUT_DIR/engine"]
#[prefix = "assets/"]
struct Built;

const ABSENT: &str = "This clix was built without WebAssembly. \
    Run `rustup target add wasm32-unknown-unknown` and build it again, or install it from a package.";

/// The path of both files, less `.js` or `.wasm`. It holds a hash of them.
pub fn path() -> Result<String, &'static str> {
    Built::iter().find_map(|path| path.strip_suffix(".wasm").map(str::to_owned)).ok_or(ABSENT)
}

pub fn asset(path: &str) -> Option<Cow<'static, [u8]>> {
    Built::get(path).map(|file| file.data)
}
