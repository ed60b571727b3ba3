//! Turns the socket's messages into frames, and frames into messages.

use std::cell::OnceCell;
use std::error::Error;
use std::sync::OnceLock;

use axum::extract::ws::Message;
use rmp::Marker;
use rmp::decode::{read_array_len, read_f64, read_int, read_map_len, read_str_len};
use rmp::encode::{write_array_len, write_f64, write_sint};
use serde::de::DeserializeOwned;

use crate::limits;
use crate::protocol::{KEYS, ServerMessage};

#[derive(Clone, Copy, Debug, Default)]
pub enum Encoding {
    #[default]
    MessagePack,
    Json,
}

pub fn encode(message: &ServerMessage, encoding: Encoding) -> Message {
    let frame = match encoding {
        Encoding::MessagePack => pack(message).map(Message::binary),
        Encoding::Json => serde_json::to_string(message).map(Message::text).map_err(Into::into),
    };
    frame.expect("a message is plain data with text for keys")
}

fn pack(message: &ServerMessage) -> Result<Vec<u8>, Box<dyn Error>> {
    if let ServerMessage::Delta { seat, delta, hold: None } = message
        && let Some(steps) = delta.only_steps()
    {
        let number = seat.as_ref().map_or(Ok(0), |seat| seat[1..].parse())?;
        let mut frame = Vec::with_capacity(8 + 3 * steps.len());
        write_array_len(&mut frame, 1 + steps.len() as u32)?;
        [number]
            .iter()
            .chain(steps)
            .try_for_each(|&number| write_sint(&mut frame, number.into()).map(drop))?;
        return Ok(frame);
    }
    let mut named = Vec::with_capacity(512);
    rmp_serde::encode::write_named(&mut named, message)?;
    let mut frame = Vec::with_capacity(named.len());
    number_keys(&mut named.as_slice(), &mut frame, false, 0)
        .ok_or("the encoder wrote an unexpected value")?;
    Ok(frame)
}

/// Copies one MessagePack value, with the keys of its maps replaced by their numbers. Within a view, a float that is
/// whole becomes an integer.
fn number_keys(named: &mut &[u8], frame: &mut Vec<u8>, is_key: bool, depth: usize) -> Option<()> {
    let start = *named;
    if depth > 1 && *start.first()? == Marker::F64.to_u8() {
        let float = read_f64(named).ok()?;
        return if f64::from(float as i32) == float {
            write_sint(frame, float as i64).map(drop)
        } else {
            write_f64(frame, float)
        }
        .ok();
    }
    // How many bytes follow the head, and how many keys and values follow those.
    let (bytes, pairs, items) = match Marker::from_u8(*named.first()?) {
        Marker::FixStr(_) | Marker::Str8 | Marker::Str16 | Marker::Str32 => (read_str_len(named).ok()?, 0, 0),
        Marker::FixMap(_) | Marker::Map16 | Marker::Map32 => (0, read_map_len(named).ok()?, 0),
        Marker::FixArray(_) | Marker::Array16 | Marker::Array32 => (0, 0, read_array_len(named).ok()?),
        Marker::Null | Marker::True | Marker::False => (1, 0, 0),
        Marker::F32 => (5, 0, 0),
        Marker::F64 => (9, 0, 0),
        _ => read_int::<i128, _>(named).ok().map(|_| (0, 0, 0))?,
    };
    let text = named.split_off(..bytes as usize)?;
    match is_key.then(|| number_of(text)).flatten() {
        Some(number) => frame.push(number),
        None => frame.extend_from_slice(&start[..start.len() - named.len()]),
    }
    (0..2 * pairs + items)
        .try_for_each(|index| number_keys(named, frame, pairs > 0 && index % 2 == 0, depth + 1))
}

fn number_of(key: &[u8]) -> Option<u8> {
    // Each of the keys fits in one number.
    let packed = |key: &[u8]| key.iter().fold(0, |packed: u128, &byte| packed << 8 | u128::from(byte));
    static SORTED: OnceLock<Vec<(u128, u8)>> = OnceLock::new();
    let sorted = SORTED.get_or_init(|| {
        let mut all = Vec::from_iter(KEYS.iter().map(|key| packed(key.as_bytes())).zip(0..));
        all.sort_unstable();
        all
    });
    let wanted = (key.len() <= size_of::<u128>()).then(|| packed(key))?;
    sorted.binary_search_by_key(&wanted, |&(key, _)| key).ok().map(|place| sorted[place].1)
}

/// Reads a text or binary frame, or says what is wrong with it.
pub fn decode<T: DeserializeOwned>(frame: &Message) -> Result<T, String> {
    let Message::Binary(bytes) = frame else {
        return serde_json::from_slice(&frame.clone().into_data()).map_err(|error| error.to_string());
    };
    let mut reader = rmp_serde::Deserializer::from_read_ref(bytes);
    reader.set_max_depth(limits::MESSAGE_DEPTH);
    T::deserialize(&mut reader).map_err(|error| error.to_string())
}

/// A message for many sockets, encoded once for each encoding that they use.
pub struct Broadcast {
    message: ServerMessage,
    frames: [OnceCell<Message>; 2],
}

impl Broadcast {
    pub fn new(message: ServerMessage) -> Self {
        Self { message, frames: Default::default() }
    }

    pub fn frame(&self, encoding: Encoding) -> Message {
        self.frames[encoding as usize].get_or_init(|| encode(&self.message, encoding)).clone()
    }
}
