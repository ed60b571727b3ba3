//! Checks what users type, and gives it tidied.

use std::ops::RangeInclusive;

use clix_server::{Failure, Result, limits};
use url::{Host, Url};

/// ASCII alone, so that no name can pass for another.
fn word(text: &str, what: &str, lengths: RangeInclusive<usize>) -> Result<String> {
    let text = text.trim();
    let is_plain = text.starts_with(|first: char| first.is_ascii_alphanumeric())
        && text.chars().all(|own| own.is_ascii_alphanumeric() || "-_".contains(own));
    let (least, most) = (lengths.start(), lengths.end());
    let refusal =
        || format!("{what} has {least} to {most} of a-z, 0-9, - and _, and begins with a letter or a digit.");
    (is_plain && lengths.contains(&text.len()))
        .then(|| text.to_owned())
        .ok_or_else(|| Failure::malformed(refusal()))
}

pub fn user_name(text: &str) -> Result<String> {
    word(text, "A user name", limits::USER_NAME)
}

pub fn game_name(text: &str) -> Result<String> {
    word(&text.to_lowercase(), "A game's name in its address", limits::GAME_NAME)
}

/// Separated by spaces or commas.
pub fn tags(text: &str) -> Result<Vec<String>> {
    let mut tags = Vec::new();
    for tag in text.to_lowercase().split([' ', ',']).filter(|tag| !tag.is_empty()) {
        tags.extend(Some(word(tag, "A tag", limits::TAG)?).filter(|tag| !tags.contains(tag)));
        if tags.len() > limits::TAGS {
            return Err(Failure::malformed(format!("A game may have {} tags at most.", limits::TAGS)));
        }
    }
    Ok(tags)
}

/// It may be empty, and have several lines.
pub fn prose(text: &str, what: &str, most: usize) -> Result<String> {
    match text.trim().replace("\r\n", "\n") {
        text if text.chars().count() > most => {
            Err(Failure::malformed(format!("{what} may have {most} characters at most.")))
        }
        text if text.contains(|own: char| own.is_control() && !"\n\t".contains(own)) => {
            Err(Failure::malformed(format!("{what} cannot have control characters.")))
        }
        text => Ok(text),
    }
}

pub fn needed(text: &str, what: &str, most: usize) -> Result<String> {
    Some(prose(text, what, most)?)
        .filter(|text| !text.is_empty())
        .ok_or_else(|| Failure::malformed(format!("{what} is needed.")))
}

/// Only ever shown as a link.
pub fn address(text: &str) -> Result<String> {
    let url = Url::parse(&prose(text, "An address", limits::PARAGRAPH)?).ok();
    let is_plain = |url: &Url| {
        matches!(url.scheme(), "http" | "https") && url.username().is_empty() && url.password().is_none()
    };
    let refusal = || {
        Failure::malformed(
            "Give a whole address with no password in it, such as https://games.example.org/g/maze.",
        )
    };
    url.filter(is_plain).map(String::from).ok_or_else(refusal)
}

pub fn host(text: &str) -> Result<String> {
    let is_label = |label: &str| {
        !label.is_empty() && label.bytes().all(|own| own.is_ascii_alphanumeric() || own == b'-')
    };
    match Host::parse(text.trim()) {
        Ok(Host::Domain(name))
            if name.contains('.') && name.len() <= 253 && name.split('.').all(is_label) =>
        {
            Ok(name)
        }
        _ => Err(Failure::malformed("Give a host name alone, such as maze.example.org.")),
    }
}
