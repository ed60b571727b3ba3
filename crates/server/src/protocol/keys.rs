//! The field names that MessagePack frames send as numbers.

/// A key of `n` in a frame stands for `KEYS[n]`. Clients hold a copy, so the list is frozen for this
/// version of the protocol; a field that is not in it goes by name.
#[rustfmt::skip]
pub const KEYS: [&str; 87] = [
    "type", "id", "seat", "delta", "hold", "view", "views", "clocks", "millis", "reason",
    "turn", "seats", "boards", "changes", "marks", "dice", "log", "lines", "forget", "waiting",
    "ask", "result", "board", "tiles", "x", "y", "fog", "color", "text", "look",
    "detail", "pieces", "name", "faceDown", "sprite", "image", "label", "out", "figures", "value",
    "rolled", "by", "faces", "sides", "number", "prompt", "legal", "buttons", "move", "undo",
    "winners", "message",
    // Only a world's messages have these.
    "shift", "steps", "flights", "tick", "sight", "things", "thingsGone", "cells", "cellsGone", "you",
    "kind", "pane", "rect", "at", "size", "tile", "facing", "solid", "round", "layer",
    "level", "window", "unit", "carried", "actions", "near", "verb", "object", "loose", "missile",
    "warps", "sounds", "path", "volume", "external",
];
