//! Sockets that run an open game for themselves.

use clix_engine::{Input, Match, Package, Replay};
use clix_server::Config;
use clix_server::protocol::ServerMessage;

use crate::harness::*;

fn rink(settings: &str) -> impl FnOnce(&mut Config) {
    let mut package =
        Package::of_script("rink", include_str!("games/rink.clix")).renamed("rink", "main.clix");
    package.files.insert("game.toml".into(), format!("buttons = ['go']\n{settings}").into());
    |config| config.games = vec![compile(package)]
}

fn mirror(socket: &mut Socket) -> Result<Match, String> {
    let told = socket.request(json!({"type": "mirror"}))?;
    let mut copy = None;
    for message in told {
        match (message, &mut copy) {
            (ServerMessage::Mirror { replay, .. }, _) => {
                let replay = Replay::from_json(replay.as_bytes()).unwrap();
                copy = replay.resume(replay.game().unwrap()).ok();
            }
            (message, Some(copy)) => _ = follow(copy, message),
            _ => {}
        }
    }
    Ok(copy.unwrap())
}

/// Gives the ticks that the controls in a message followed.
fn follow(copy: &mut Match, message: ServerMessage) -> Vec<i64> {
    let ServerMessage::Inputs { inputs, tick } = message else { return Vec::new() };
    let (world, mut ticks) = (copy.world().unwrap(), Vec::new());
    for input in serde_json::from_str::<Vec<Input>>(&inputs).unwrap() {
        world.follow(&input).unwrap();
        ticks.extend(matches!(input, Input::Controls { .. }).then(|| world.now()));
    }
    assert_eq!(world.now(), tick);
    ticks
}

#[test]
fn a_mirror_comes_to_the_same_end_and_controls_wait_for_their_tick() {
    let site = Site::with(rink("open = true"));
    let (table, tokens) = site.seated("rink");
    let mut socket = table.connect(&[&tokens[0]]);
    let mut copy = mirror(&mut socket).unwrap();
    // On a loaded machine, the server may be past the tick already.
    eventually("controls at their tick", || {
        let tick = copy.world().unwrap().now() + 25;
        socket.send(json!({"type": "controls", "seat": "p1", "stick": [1, 0], "tick": tick}));
        let taken = socket.until(|message| follow(&mut copy, message).pop());
        assert!(taken >= tick);
        (taken == tick).then_some(())
    });
    socket.send(json!({"type": "controls", "seat": "p1", "stick": [0, 0], "held": ["go"], "tick": i64::MAX}));
    socket.until(|message| {
        follow(&mut copy, message);
        copy.result()
    });
    let file = site.raw("GET", &table.path("/replay"), &[], b"").into_body();
    assert_eq!(Replay::from_json(&file).unwrap().play().unwrap().0.hash(), copy.hash());
}

#[test]
fn nothing_hidden_is_sent() {
    let site = Site::with(rink(""));
    let refusal = mirror(&mut site.seated("rink").0.connect(&[])).unwrap_err();
    assert!(refusal.contains("open = true"), "{refusal}");

    let site = Site::with(rink("open = true"));
    let (table, tokens) = site.seated("rink");
    let mut spy = table.connect(&[]);
    mirror(&mut spy).unwrap();
    table.play(&tokens[0], "whisper p2: swordfish");
    spy.until(|message| matches!(message, ServerMessage::Unmirrored { .. }).then_some(()));
    assert!(mirror(&mut spy).unwrap_err().contains("whispers"));
    assert!(spy.frames.iter().all(|frame| !String::from_utf8_lossy(frame).contains("swordfish")));
}

#[test]
fn a_build_with_no_webassembly_says_so() {
    let site = Site::with(|config| {
        rink("open = true")(config);
        config.engine = None;
    });
    assert!(mirror(&mut site.seated("rink").0.connect(&[])).unwrap_err().contains("without WebAssembly"));
}
