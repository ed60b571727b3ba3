//! What a seat is sent gives away nothing that it may not see.

use crate::harness::*;

/// All that seat `b` and a spectator get, on sockets and over HTTP, while `a` does as it is told.
fn overheard(site: &Site, hiding: &[&str]) -> Vec<Vec<u8>> {
    let (table, [a, b]) = site.seated("fleet");
    let mut socket = table.dial();
    socket.send(json!({"type": "hello", "version": 1, "tokens": [b], "watch": true}));
    socket.welcome();
    for step in hiding {
        match *step {
            "undo" => drop(expect(200, table.hit("POST", "/undo", &a))),
            "blunder" => drop(expect(409, table.attempt(&a, "9,9"))),
            tile => drop(table.play(&a, tile)),
        }
    }
    for tile in ["0,1", "1,1"] {
        socket.request(json!({"type": "move", "id": tile, "seat": "b", "move": tile})).unwrap();
    }
    table.play(&a, "wait");
    socket.request(json!({"type": "move", "id": "last", "seat": "b", "move": "wait"})).unwrap();
    socket.hello(&[&b]);

    let mut heard = socket.frames;
    for (rest, token) in ["", "/history", "/turns/2"].into_iter().flat_map(|rest| [(rest, &*b), (rest, "")]) {
        heard.push(expect(200, table.hit("GET", rest, token)).to_string().into());
    }
    heard
}

#[test]
fn matches_that_differ_only_in_a_secret_send_the_same_bytes() {
    let site = Site::start();
    let plain = overheard(&site, &["0,0", "1,0"]);
    assert!(plain == overheard(&site, &["3,0", "2,0"]));
    assert!(plain == overheard(&site, &["3,0", "blunder", "undo", "1,0", "undo", "2,0", "0,0"]));
}

#[test]
fn a_seat_sees_its_own_secret() {
    let site = Site::start();
    let (table, [a, b]) = site.seated("fleet");
    assert_eq!(table.play(&a, "2,0")["view"]["boards"][0]["tiles"][0]["x"], 2);
    assert_eq!(table.status(&b)["view"]["boards"][0]["tiles"], json!([]));
    assert_eq!(table.status(&b)["waiting"][0], json!({"seat": "a"}));
}

#[test]
fn the_database_holds_no_token() {
    let site = Site::start();
    let (table, [token, _]) = site.seated("line");
    let files = std::fs::read_dir(site.folder.path())
        .unwrap()
        .map(|file| std::fs::read(file.unwrap().path()).unwrap());
    let stored = String::from_utf8_lossy(&Vec::from_iter(files.flatten())).into_owned();
    assert!(stored.contains(&table.id) && !stored.contains(&token));
}
