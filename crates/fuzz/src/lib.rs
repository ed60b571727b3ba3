//! Each target takes any bytes, and panics only if Clixmaker has a fault.

mod files;
mod socket;

pub fn target(name: &str) -> fn(&[u8]) {
    match name {
        "tiler" => |data| files::script("main.tile", data),
        "clixtalk" => |data| files::script("main.clix", data),
        "json" => files::world,
        "import" => files::map,
        "replay" => files::replay,
        "socket" => socket::converse,
        _ => panic!("there is no target called {name:?}"),
    }
}
