//! Builds `clix-wasm` for browsers, if a compiler has that target. Otherwise nothing is embedded, and the program says so.

use std::error::Error;
use std::ffi::OsString;
use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";
/// Names the compiler to use, or is `off`.
const CHOICE: &str = "CLIX_WASM_RUSTC";
const CORE: [&str; 7] = ["limits", "vm", "compiler", "world", "engine", "bots", "wasm"];

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let embedded = out.join("engine");
    if embedded.exists() {
        fs::remove_dir_all(&embedded)?;
    }
    fs::create_dir(&embedded)?;
    println!("cargo::rerun-if-env-changed={CHOICE}");
    // All profiles share one build. OUT_DIR is PROFILE/build/PACKAGE/out.
    let target = out.ancestors().nth(4).ok_or("OUT_DIR is not in a target folder")?;
    // A crate that was packaged by itself has no others beside it.
    let Some(rustc) = compiler(target).filter(|_| Path::new("../wasm/Cargo.toml").exists()) else {
        println!(
            "cargo::warning=There is no {TARGET} target, so there will be no prediction and no `clix export`."
        );
        return Ok(());
    };
    CORE.iter().for_each(|name| println!("cargo::rerun-if-changed=../{name}/src"));
    ["../world/art", "../../Cargo.toml", "../../Cargo.lock"]
        .iter()
        .for_each(|path| println!("cargo::rerun-if-changed={path}"));

    let mut cargo = Command::new(env::var("CARGO")?);
    cargo.args([
        "rustc",
        "--quiet",
        "--locked",
        "--package=clix-wasm",
        "--crate-type=cdylib",
        "--profile=wasm",
    ]);
    cargo.args(["--target", TARGET, "--target-dir"]).arg(target.join("browser"));
    // As much as a native thread has, for the compiler's recursion.
    cargo.args(["--", "-Clink-arg=-zstack-size=8388608"]).env("RUSTC", rustc).env("CARGO_INCREMENTAL", "0");
    for name in ["CARGO_ENCODED_RUSTFLAGS", "RUSTFLAGS", "RUSTC_WORKSPACE_WRAPPER"] {
        cargo.env_remove(name);
    }
    if !cargo.status()?.success() {
        return Err(
            format!("The engine does not build for {TARGET}. To go without it, set {CHOICE}=off.").into()
        );
    }
    let built = target.join(format!("browser/{TARGET}/wasm/clix_wasm.wasm"));
    let mut bound =
        Bindgen::new().input_path(built).web(true)?.remove_name_section(true).generate_output()?;
    let (module, mut hash) = (bound.wasm_mut().emit_wasm(), DefaultHasher::new());
    hash.write(&module);
    let name = embedded.join(format!("engine-{:016x}", hash.finish()));
    fs::write(name.with_extension("js"), bound.js())?;
    Ok(fs::write(name.with_extension("wasm"), module)?)
}

/// The one that is chosen, or else Cargo's own, or the one that `scripts/wasm-target` has installed.
fn compiler(target: &Path) -> Option<OsString> {
    let has_target = |rustc: &OsString| {
        let Ok(said) = Command::new(rustc).args(["--print=target-libdir", "--target", TARGET]).output()
        else {
            return false;
        };
        let folder = PathBuf::from(String::from_utf8_lossy(&said.stdout).trim());
        // So that adding the target is noticed.
        if let Some(list) =
            folder.ancestors().nth(2).map(|all| all.join("components")).filter(|list| list.exists())
        {
            println!("cargo::rerun-if-changed={}", list.display());
        }
        folder.is_dir()
    };
    match env::var_os(CHOICE) {
        Some(chosen) => Some(chosen).filter(|chosen| chosen != "off"),
        None => env::var_os("RUSTC")
            .into_iter()
            .chain([target.join("wasm-rust/bin/rustc").into()])
            .find(has_target),
    }
}
