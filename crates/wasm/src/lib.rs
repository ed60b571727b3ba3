//! The core as a browser meets it. All that is not a number or a name crosses as JSON, and an error is a sentence.
//! `web/src/engine/types.ts` declares the same.

mod mirror;
mod played;
mod rules;

pub use mirror::Mirror;
pub use played::Played;
pub use rules::Rules;

type Result<T> = std::result::Result<T, String>;

fn read<T: serde::de::DeserializeOwned>(json: &str) -> Result<T> {
    serde_json::from_str(json).map_err(|error| error.to_string())
}

fn write(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("it is plain data with text for keys")
}
