//! `--lan`, and `--upnp` against a stand-in router on loopback; `clix load`; and `town` through a restart.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpListener, UdpSocket};
use std::sync::mpsc::{Receiver, channel};

use serde_json::{Value, json};

use crate::running::*;

const SERVICE: &str = "urn:schemas-upnp-org:service:WANIPConnection:1";

fn actions() -> String {
    let action = |name: &str, arguments: &str| {
        let argument = |own| format!("<argument><name>New{own}</name><direction>in</direction></argument>");
        let list = String::from_iter(arguments.split(' ').map(argument));
        format!("<action><name>{name}</name><argumentList>{list}</argumentList></action>")
    };
    let add = "RemoteHost ExternalPort Protocol InternalPort InternalClient Enabled PortMappingDescription LeaseDuration";
    let all =
        action("AddPortMapping", add) + &action("DeletePortMapping", "RemoteHost ExternalPort Protocol");
    format!("<scpd><actionList>{all}</actionList></scpd>")
}

/// Gives where it is to be sought, and the bodies of what it is asked to do.
fn router(is_willing: bool) -> (SocketAddr, Receiver<String>) {
    let (beacon, web) = (UdpSocket::bind("127.0.0.1:0").unwrap(), TcpListener::bind("127.0.0.1:0").unwrap());
    let (address, (tell, asked)) = (beacon.local_addr().unwrap(), channel());
    std::thread::spawn(move || {
        let (_, seeker) = beacon.recv_from(&mut [0; 1500]).unwrap();
        let found = format!("HTTP/1.1 200 OK\r\nLOCATION: http://{}/root\r\n\r\n", web.local_addr().unwrap());
        beacon.send_to(found.as_bytes(), seeker).unwrap();
        for stream in web.incoming() {
            let mut stream = BufReader::new(stream.unwrap());
            let head = Vec::from_iter(
                stream.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty()),
            );
            let length = head
                .iter()
                .find_map(|line| line.to_lowercase().strip_prefix("content-length: ")?.parse().ok());
            let mut body = String::new();
            stream.by_ref().take(length.unwrap_or(0)).read_to_string(&mut body).unwrap();
            let action = ["GetExternalIPAddress", "AddPortMapping", "DeletePortMapping"]
                .into_iter()
                .find(|name| body.contains(name));
            let envelope = |inner: &str| format!("<Envelope><Body>{inner}</Body></Envelope>");
            let answer = match action {
                None if head[0].contains("/root") => format!(
                    "<root><device><serviceList><service><serviceType>{SERVICE}</serviceType><SCPDURL>/actions</SCPDURL>\
                     <controlURL>/control</controlURL></service></serviceList></device></root>"
                ),
                None => actions(),
                Some("AddPortMapping") if !is_willing => envelope(
                    "<Fault><detail><UPnPError><errorCode>718</errorCode><errorDescription>Taken</errorDescription></UPnPError></detail></Fault>",
                ),
                Some(name) => envelope(&format!(
                    "<{name}Response><NewExternalIPAddress>203.0.113.7</NewExternalIPAddress></{name}Response>"
                )),
            };
            if body.contains("PortMapping") {
                tell.send(body).unwrap();
            }
            write!(
                stream.get_mut(),
                "HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{answer}",
                answer.len()
            )
            .unwrap();
        }
    });
    (address, asked)
}

#[test]
fn upnp_maps_the_port_while_the_server_runs() {
    let (folder, (router, asked)) = (tempfile::tempdir().unwrap(), router(true));
    let args = format!("serve --host 127.0.0.1 --port 0 --upnp --upnp-discovery {router}");
    let server = Running::start(&mut clix(folder.path(), &args));
    let port = server.url.rsplit(':').next().unwrap().to_owned();
    let [mapping] = &Vec::from_iter(asked.try_iter())[..] else { panic!() };
    for part in
        ["AddPortMapping", &format!("<NewExternalPort>{port}<"), "<NewInternalClient>127.0.0.1<", ">TCP<"]
    {
        assert!(mapping.contains(part), "{mapping}");
    }
    let (outside, (path, _)) = (format!("http://203.0.113.7:{port}"), seated(&server.url, "tic-tac-toe"));
    assert!(get(&format!("{}{path}/link", server.url))["url"].as_str().unwrap().starts_with(&outside));
    let log = server.stop("INT");
    assert!(log.contains(&format!("On the internet: {outside}\n")) && log.contains("█▀▀▀▀▀█"), "{log}");
    let removal = asked.try_recv().unwrap();
    assert!(removal.contains("DeletePortMapping") && removal.contains(&format!(">{port}<")), "{removal}");
}

#[test]
fn a_router_that_refuses_is_explained() {
    let (folder, (router, _asked)) = (tempfile::tempdir().unwrap(), router(false));
    let (status, _, error) =
        run(folder.path(), &format!("serve --host 127.0.0.1 --port 0 --upnp --upnp-discovery {router}"));
    assert!(
        status == 1 && error.contains("the router refused the port") && error.contains("--public-url"),
        "{error}"
    );
}

#[test]
fn load_plays_every_kind_of_game() {
    let folder = tempfile::tempdir().unwrap();
    let server = Running::start(&mut clix(folder.path(), "serve --port 0 --rate-limit off"));
    let load =
        |rest: &str| run(folder.path(), &format!("load {} --seconds 1 --rate 20 --json {rest}", server.url));
    for (rest, players) in [("town --players 5", 5), ("squareball --matches 2", 4), ("tic-tac-toe", 2)] {
        let (_, out, error) = load(&format!("--game {rest}"));
        let report: Value = serde_json::from_str(&out).expect(&error);
        assert!(
            report["players"] == players && report["moves"] != 0 && report["bytesPerSecond"] != 0.0,
            "{report}"
        );
    }
    let (status, _, error) = load("--game nonesuch");
    assert!(status == 1 && error.contains("nonesuch"), "{error}");
}

#[test]
fn possessions_in_town_outlast_the_server() {
    let folder = tempfile::tempdir().unwrap();
    let start = || Running::start(&mut clix(folder.path(), "serve --port 0 --rate-limit off"));
    let server = start();
    let (path, [token, _]) = seated(&server.url, "town");
    let mut count = 0;
    let mut play = |url: &str, text: &str| loop {
        count += 1;
        let sent = json!({"id": count.to_string(), "move": text});
        match call(&format!("{url}{path}/moves"), &token, sent) {
            Some(status) => break status["view"]["scene"].clone(),
            // Someone is in the way.
            None => std::thread::sleep(std::time::Duration::from_millis(20)),
        }
        assert!(count < 2000, "{text}");
    };
    let mut walk = |url: &str, way: &str| way.split(' ').map(|step| play(url, step)).last().unwrap();
    let before = walk(&server.url, "up up up up up up left");
    assert_eq!(before["you"]["figures"], json!([{"label": "Coins", "value": "1"}]));
    server.stop("TERM");
    let server = start();
    assert_eq!(walk(&server.url, "right")["you"]["figures"], before["you"]["figures"]);
}

#[test]
fn lan_prints_the_address_with_its_code() {
    let folder = tempfile::tempdir().unwrap();
    let server = Running::start(&mut clix(folder.path(), "serve --port 0 --lan"));
    let port = server.url.rsplit(':').next().unwrap().to_owned();
    let wanted = clix_server::lan_address().map_or("on no local network".to_owned(), |address| {
        let url = format!("http://{address}:{port}");
        format!("On this network: {url}\n{}", clix_server::qr_text(&url))
    });
    assert!(server.stop("INT").contains(&wanted));
}
