//! What a player brings from their account: an id, a handle, and a record that outlives the match.
//!
//! The record's values are held as JSON, so each is a copy that no later change to an array can reach.

use clix_vm::{Fault, Heap, Kind, Ref, Result, Slot, Type, Value};
use clix_world::live::{Character, Player, World};
use serde_json::Value as Json;

use super::host::Stage;
use crate::input::{Memo, Profile};
use crate::{SeatId, limits};

fn to_json(heap: &Heap, value: Slot, depth: usize, room: &mut usize) -> Result<Json> {
    *room = room.checked_sub(1).filter(|_| depth <= limits::RECORD_DEPTH).ok_or_else(too_large)?;
    let mut text = |text: Ref| {
        *room = room.checked_sub(heap.text_bytes(text).len()).ok_or_else(too_large)?;
        Result::Ok(heap.text(text).to_owned())
    };
    Ok(match heap.value(value) {
        Value::Null => Json::Null,
        Value::Bool(truth) => truth.into(),
        Value::Int(number) => number.into(),
        Value::Long(number) => number.into(),
        Value::Float(number) if number.is_finite() => number.into(),
        Value::Text(own) => text(own)?.into(),
        Value::Array(array) => heap
            .items(array)
            .iter()
            .map(|&item| to_json(heap, item, depth + 1, room))
            .collect::<Result<_>>()?,
        Value::Map(map) => {
            let entry = |(key, value)| match to_json(heap, key, depth + 1, room)? {
                Json::String(key) => Ok((key, to_json(heap, value, depth + 1, room)?)),
                _ => Err(Fault::script("a map in a record must have strings for its keys")),
            };
            Json::Object(heap.map_entries(map).map(entry).collect::<Result<_>>()?)
        }
        _ => Err(Fault::script("a record holds only finite numbers, booleans, strings, arrays and maps"))?,
    })
}

fn too_large() -> Box<Fault> {
    let (bytes, depth) = (limits::RECORD_BYTES, limits::RECORD_DEPTH);
    Fault::script(format!("a value in a record may have {bytes} bytes and {depth} levels at most"))
}

fn from_json(heap: &mut Heap, json: &Json) -> Result<Slot> {
    match json {
        Json::Null => Ok(0),
        Json::Bool(truth) => heap.wrap(Type::Bool, (*truth).into()),
        Json::Number(number) => match number.as_i64() {
            Some(whole) if i32::try_from(whole).is_ok() => heap.wrap(Type::Int, whole as Slot),
            Some(whole) => heap.wrap(Type::Long, whole as Slot),
            None => heap.wrap(Type::Float, number.as_f64().unwrap_or_default().to_bits()),
        },
        Json::String(text) => heap.new_text(text).map(Ref::slot),
        Json::Array(items) => {
            let array = heap.new_list(Kind::Ref, items.len())?;
            items
                .iter()
                .try_for_each(|item| from_json(heap, item).and_then(|item| heap.push(array, item)))?;
            Ok(array.slot())
        }
        Json::Object(entries) => {
            let map = heap.new_map(Kind::Ref, Kind::Ref)?;
            for (key, value) in entries {
                let (key, value) = (heap.new_text(key)?, from_json(heap, value)?);
                heap.map_put(map, key.slot(), value)?;
            }
            Ok(map.slot())
        }
    }
}

pub(super) fn seat_of(world: &World<'_>, player: Player) -> Option<SeatId> {
    world.text(player.seat()).strip_prefix('p')?.parse::<u16>().ok()?.checked_sub(1).map(SeatId)
}

impl Stage<'_, '_> {
    /// Every key of a player's record, with its value.
    pub(super) fn memos(&self, player: Player) -> Vec<Memo> {
        let (world, user) = (&self.world, self.world.get(player.account()));
        let text = |value| world.as_text(value).unwrap_or_default().to_owned();
        let entries = world.heap.map_entries(world.held(player.remembered()));
        entries.map(|(key, value)| Memo { user, key: text(key), json: Some(text(value)) }).collect()
    }

    /// What a guest had is kept if they sign in, wherever their account has nothing.
    pub(super) fn take_profile(&mut self, player: Player, profile: &Profile) -> Result<()> {
        let was_guest = self.world.get(player.account()) == 0;
        let (mut record, before) = (profile.record.clone(), self.memos(player));
        for Memo { key, json, .. } in before.into_iter().filter(|_| was_guest) {
            if !record.contains_key(&key) && record.len() < limits::RECORD_KEYS {
                record.insert(key.clone(), json.clone().unwrap_or_default());
                self.note_memo(Memo { user: profile.user, key, json });
            }
        }
        let map = self.world.heap.new_map(Kind::Ref, Kind::Ref)?;
        self.world.hold(player.remembered(), map);
        for (key, json) in &record {
            let json = self.world.heap.new_text(json)?;
            self.world.put(player.remembered(), key, json.slot())?;
        }
        self.world.set(player.account(), profile.user);
        self.world.write(player.face(), &profile.look)?;
        self.world.write(player.face_color(), &profile.color)
    }

    fn note_memo(&mut self, memo: Memo) {
        self.host.memos.extend((memo.user != 0).then_some(memo));
    }

    pub(super) fn recall(&mut self, who: Character, key: Ref, otherwise: Slot) -> Result<Slot> {
        let Some(player) = self.world.cast::<Player>(who) else { return Ok(otherwise) };
        let found = self.world.heap.map_get(self.world.held(player.remembered()), key.slot())?;
        let Some(text) = found.and_then(|text| self.world.as_text(text)) else { return Ok(otherwise) };
        let (length, json) = (text.len(), serde_json::from_str(text).unwrap_or_default());
        self.world.heap.pay(50 + 10 * length)?;
        from_json(self.world.heap, &json)
    }

    pub(super) fn remember(&mut self, who: Character, key: Ref, value: Slot) -> Result<()> {
        // A copy of a player, or one who has left, must not write over what their account has since gained.
        let is_here = |&player: &Player| {
            seat_of(&self.world, player).and_then(|seat| self.present_at(seat).ok()) == Some(player)
        };
        let player = self.world.cast::<Player>(who).filter(is_here);
        let player =
            player.ok_or_else(|| Fault::script("only a player who is here can remember something"))?;
        let (map, heap) = (self.world.held(player.remembered()), &mut *self.world.heap);
        if heap.text_bytes(key).len() > limits::CAPTION {
            return Err(Fault::script(format!(
                "a key of a record may have {} bytes at most",
                limits::CAPTION
            )));
        }
        let json = to_json(heap, value, 0, &mut { limits::RECORD_BYTES })?;
        let json = (!json.is_null()).then(|| json.to_string());
        heap.pay(500 + 10 * json.as_ref().map_or(0, String::len))?;
        let old = heap.map_get(map, key.slot())?;
        match &json {
            _ if old.map(|old| heap.text(Ref::of(old))) == json.as_deref() => return Ok(()),
            None => drop(heap.map_remove(map, key.slot())?),
            Some(json) if json.len() > limits::RECORD_BYTES => return Err(too_large()),
            Some(_) if old.is_none() && heap.map_length(map) >= limits::RECORD_KEYS => {
                return Err(Fault::script(format!("a record may have {} keys at most", limits::RECORD_KEYS)));
            }
            Some(json) => heap.new_text(json).and_then(|text| heap.map_put(map, key.slot(), text.slot()))?,
        }
        let key = heap.text(key).to_owned();
        self.note_memo(Memo { user: self.world.get(player.account()), key, json });
        Ok(())
    }
}
