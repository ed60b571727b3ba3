//! The editor's guards, the language server with a real client, and the formatter's files.

use std::fs;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::os::unix::fs::symlink;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::running::*;

/// The status of a request with just these headers.
fn status(address: &str, line: &str, headers: &[String], body: &str) -> u16 {
    let mut stream = TcpStream::connect(address).unwrap();
    let headers = String::from_iter(headers.iter().map(|header| format!("{header}\r\n")));
    write!(
        stream,
        "{line} HTTP/1.1\r\n{headers}Connection: close\r\nContent-Length: {}\r\n\r\n{body}",
        body.len()
    )
    .unwrap();
    let mut answer = Vec::new();
    stream.read_to_end(&mut answer).unwrap();
    String::from_utf8_lossy(&answer[9..12]).parse().unwrap()
}

#[test]
fn the_editor_needs_its_key_and_its_origin_and_keeps_to_its_folder() {
    let folder = tempfile::tempdir().unwrap();
    let (game, outside) = (folder.path().join("game"), folder.path().join("outside.txt"));
    assert_eq!(run(folder.path(), "new game").0, 0);
    fs::write(&outside, "private").unwrap();
    symlink(&outside, game.join("link.txt")).unwrap();
    symlink(folder.path(), game.join("up")).unwrap();
    symlink(folder.path().join("unmade.txt"), game.join("loose.txt")).unwrap();
    let mut server = Running::start(clix(folder.path(), "edit game --port 0 --no-open").env("CLIX_LAN", "1"));
    let link = server.output.next().unwrap().unwrap();
    let address = server.url.strip_prefix("http://").unwrap().to_owned();
    assert!(address.starts_with("127.0.0.1:"));
    let [host, key] =
        [format!("Host: {address}"), format!("Authorization: Bearer {}", link.split_once('#').unwrap().1)];
    let with = |more: &str| vec![host.clone(), key.clone(), more.to_owned()];
    let (own, main) = (with(&format!("Origin: {}", server.url)), "/api/edit/files/main.tile");

    for (line, headers, expected) in [
        (format!("GET {main}"), own.clone(), 200),
        (format!("GET {main}"), vec![host.clone()], 401),
        ("POST /api/edit".to_owned(), vec![host.clone(), format!("{key}x")], 401),
        (format!("GET {main}"), with("Origin: http://games.test"), 403),
        (format!("GET {main}"), with("Origin: null"), 403),
        ("POST /api/matches".to_owned(), with("Origin: http://127.0.0.1:1"), 403),
        ("GET /api/games".to_owned(), vec!["Host: games.test".to_owned()], 403),
        (format!("PUT {main}"), own.clone(), 412),
        (format!("PUT {main}"), with("If-Match: \"stale\""), 412),
        (format!("DELETE {main}"), with("If-Match: \"stale\""), 412),
        ("PUT /api/edit/files/notes/new.txt".to_owned(), own.clone(), 200),
    ] {
        assert_eq!(status(&address, &line, &headers, "text"), expected, "{line} {headers:?}");
    }
    let absolute = outside.display().to_string().replace('/', "%2F");
    for path in [
        "..%2Foutside.txt",
        &absolute,
        "link.txt",
        "loose.txt",
        "up/outside.txt",
        "up/new.txt",
        ".git/x.txt",
        "run.sh",
    ] {
        for method in ["GET", "PUT", "DELETE"] {
            let answer = status(&address, &format!("{method} /api/edit/files/{path}"), &own, "text");
            assert!([400, 403, 409].contains(&answer), "{method} {path}: {answer}");
        }
        let rename = json!({"type": "rename", "from": "notes/new.txt", "to": path.replace("%2F", "/")});
        assert_ne!(status(&address, "POST /api/edit", &own, &rename.to_string()), 200, "{path}");
    }
    assert_ne!(status(&address, "POST /api/edit", &own, r#"{"type":"start","template":"chess"}"#), 200);
    server.stop("INT");
    assert!(fs::read_to_string(game.join("main.tile")).unwrap().contains("Stone"));
    assert_eq!(
        (fs::read_to_string(outside).unwrap().as_str(), fs::read_dir(folder.path()).unwrap().count()),
        ("private", 2)
    );
}

#[test]
fn neovim_gets_diagnostics_fixes_completion_help_definitions_and_formatting() {
    let folder = tempfile::tempdir().unwrap();
    let game = folder.path().join("my game");
    fs::create_dir(&game).unwrap();
    for (name, text) in [
        ("main.clix", "(import play)"),
        ("play.clix", "(import   sums)\n(&print \"😀\" (twcie 2))\n"),
        ("sums.clix", "// Doubles it.\n(func int twice ((int n)) (return (* 2 n)))\n"),
    ] {
        fs::write(game.join(name), text).unwrap();
    }
    let script = concat!("luafile ", env!("CARGO_MANIFEST_DIR"), "/tests/hosting/client.lua");
    let mut editor = Command::new("nvim");
    editor
        .args(["--headless", "--clean", "-n", "play.clix", "-c", script, "-c", "qa!"])
        .current_dir(&game)
        .stdin(Stdio::null());
    let output = editor
        .env("CLIX", env!("CARGO_BIN_EXE_clix"))
        .env("HOME", folder.path())
        .output()
        .expect("Neovim is needed");
    let found: Value = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
    assert_eq!(
        found["before"],
        json!([[1, 16, "there is nothing called `twcie`\nhint: did you mean `twice`?"]])
    );
    assert_eq!(found["after"], 0);
    assert!(
        ["twice", "&len", "if"]
            .iter()
            .all(|label| found["labels"].as_array().unwrap().contains(&json!(label)))
    );
    assert!(found["hover"].as_str().unwrap().contains("Doubles it."));
    assert!(found["definition"]["uri"].as_str().unwrap().ends_with("/my%20game/sums.clix"));
    assert_eq!(found["lines"], json!(["(import sums)", "(&print \"😀\" (twice 2))"]));
}

#[test]
fn fmt_rewrites_only_what_it_understands_and_keeps_line_endings() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("a.tile", "\u{feff}init{int n=1;}\r\n"),
        ("broken.clix", "(f  (g)"),
        ("neat.clix", "(f 1)\n"),
        ("notes.txt", "a  b"),
    ];
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let texts = || files.map(|(name, _)| fs::read_to_string(folder.path().join(name)).unwrap());
    assert_eq!(run(folder.path(), "fmt --check a.tile neat.clix"), (1, "a.tile\n".into(), String::new()));
    assert_eq!(texts(), files.map(|(_, text)| text));
    let (status, _, log) = run(folder.path(), "fmt .");
    assert!(status == 1 && log.contains("broken.clix:1"), "{log}");
    assert_eq!(texts(), ["\u{feff}init { int n = 1; }\r\n", files[1].1, files[2].1, files[3].1]);
    assert_eq!(run(folder.path(), "fmt --check a.tile").0, 0);
    assert!(
        ["notes.txt", "nowhere"]
            .iter()
            .all(|path| run(folder.path(), &format!("fmt {path}")).2.contains(path))
    );
}
