//! The deployment guide's files: nginx with TLS in front of a server, and its unit for systemd.

use std::fs;
use std::process::Command;

use crate::client::*;
use crate::machines::{Node, Process, clix, free_port, program, succeed};

#[test]
fn the_site_works_through_nginx() {
    let (folder, [secure, plain]) = (tempfile::tempdir().unwrap(), [free_port(), free_port()]);
    let dir = folder.path().display().to_string();
    let node = Node::of(&mut clix(&format!("serve --port 0 --behind-proxy --data {dir}/data")));
    let request =
        "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem -subj /CN=localhost";
    succeed(Command::new("openssl").args(request.split(' ')).current_dir(&folder));
    let site = fs::read_to_string("../../packaging/nginx.conf").unwrap();
    let site = String::from_iter(site.split_inclusive('\n').filter(|line| !line.contains("[::]")))
        .replace("listen 443", &format!("listen 127.0.0.1:{secure}"))
        .replace("listen 80", &format!("listen 127.0.0.1:{plain}"))
        .replace("127.0.0.1:8080", &node.client.url["http://".len()..])
        .replace("/etc/letsencrypt/live/games.example.org", &dir);
    let scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
        .map(|kind| format!("{kind}_temp_path {dir};"))
        .concat();
    let whole =
        format!("daemon off; master_process off; pid {dir}/pid; events {{}} http {{ {scratch}\n{site} }}");
    fs::write(folder.path().join("nginx.conf"), whole).unwrap();
    let _nginx = Process::listening(
        program("nginx").args(["-e", "stderr", "-c", &format!("{dir}/nginx.conf")]),
        secure,
        "TERM",
    );

    let url = format!("https://localhost:{secure}");
    let curl = |path: &str, args: &[&str]| {
        let mut command = Command::new("curl");
        command.args([
            "-si",
            "--noproxy",
            "*",
            "--cacert",
            "fullchain.pem",
            "-b",
            "jar",
            "-c",
            "jar",
            "-H",
            &format!("Origin: {url}"),
        ]);
        String::from_utf8_lossy(
            &command.args(args).arg(format!("{url}{path}")).current_dir(&folder).output().unwrap().stdout,
        )
        .into_owned()
    };
    let signed_up = curl("/api/accounts", &["-d", &json!({"name": "ann", "password": PASSWORD}).to_string()]);
    assert!(signed_up.contains("__Host-clix-session=") && signed_up.contains("Secure"), "{signed_up}");
    assert!(curl("/api/matches", &["-d", r#"{"game":"chess"}"#]).contains(&format!("\"{url}/m/")));
    let upgrade = [
        "Connection: Upgrade",
        "Upgrade: websocket",
        "Sec-WebSocket-Version: 13",
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==",
    ];
    let socket = curl(
        "/api/me/socket",
        &[vec!["--http1.1", "-m", "3"], upgrade.map(|header| ["-H", header]).concat()].concat(),
    );
    assert!(socket.starts_with("HTTP/1.1 101") && socket.ends_with("news"), "{socket}");

    // The largest upload reaches the server, which says what is wrong with it.
    fs::write(folder.path().join("large"), vec![0; 33 << 20]).unwrap();
    assert!(curl("/api/versions?name=large", &["--data-binary", "@large"]).contains("zip"));
    assert!(curl("/metrics", &[]).contains("403 Forbidden"));
    let guess = |count: u32| {
        curl(
            "/api/session",
            &["-d", r#"{"name":"no","password":""}"#, "-H", &format!("X-Forwarded-For: 192.0.2.{count}")],
        )
    };
    assert!((0..250).any(|count| guess(count).contains("too many")), "a client has chosen its own address");
    let moved = succeed(Command::new("curl").args([
        "-si",
        "--noproxy",
        "*",
        &format!("http://127.0.0.1:{plain}/lobby"),
    ]));
    assert!(moved.contains("Location: https://127.0.0.1/lobby"), "{moved}");
}

#[test]
fn systemd_takes_the_unit() {
    let folder = tempfile::tempdir().unwrap();
    let (unit, text) = (
        folder.path().join("clixmaker.service"),
        fs::read_to_string("../../packaging/clixmaker.service").unwrap(),
    );
    fs::write(&unit, text.replace("/usr/bin/clix", env!("CARGO_BIN_EXE_clix"))).unwrap();
    let output = program("systemd-analyze").arg("verify").arg(&unit).output().unwrap();
    let complaints = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && !complaints.contains("clixmaker.service"), "{complaints}");
}
