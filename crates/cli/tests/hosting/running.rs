//! Runs `clix`, and speaks to it over HTTP.

use std::io::{BufRead, BufReader, Lines, Read};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

pub fn clix(folder: &Path, args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_clix"));
    command.args(args.split_whitespace()).current_dir(folder).env_clear().env("HOME", folder);
    command
}

/// The exit status, standard output and standard error.
pub fn run(folder: &Path, args: &str) -> (i32, String, String) {
    let output = clix(folder, args).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

pub struct Running {
    pub child: Child,
    pub output: Lines<BufReader<ChildStdout>>,
    pub url: String,
}

impl Running {
    pub fn start(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
        let url = output.next().unwrap().unwrap().strip_prefix("Listening on ").unwrap().into();
        Self { child, output, url }
    }

    /// Gives what it wrote to standard error.
    pub fn stop(mut self, signal: &str) -> String {
        Command::new("sh").args(["-c", &format!("kill -{signal} {}", self.child.id())]).status().unwrap();
        let mut log = String::new();
        self.child.stderr.take().unwrap().read_to_string(&mut log).unwrap();
        assert!(self.child.wait().unwrap().success(), "{log}");
        log
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A GET if the body is null. None unless it succeeds.
pub fn call(url: &str, token: &Value, body: Value) -> Option<Value> {
    let agent = ureq::Agent::from(ureq::Agent::config_builder().proxy(None).build());
    let bearer = format!("Bearer {}", token.as_str().unwrap_or_default());
    let response = match body {
        Value::Null => agent.get(url).header("authorization", bearer).call(),
        body => agent.post(url).header("authorization", bearer).send(body.to_string()),
    };
    serde_json::from_reader(response.ok()?.into_body().into_reader()).ok()
}

pub fn get(url: &str) -> Value {
    call(url, &Value::Null, Value::Null).unwrap()
}

/// The path of a new match, and its seats' tokens.
pub fn seated(url: &str, game: &str) -> (String, [Value; 2]) {
    let made = call(&format!("{url}/api/matches"), &Value::Null, json!({"game": game})).unwrap();
    let path = format!("/api/matches/{}", made["id"].as_str().unwrap());
    let seat = |index: usize| format!("{url}{path}/seats/{}", made["seats"][index]["name"].as_str().unwrap());
    let tokens = [0, 1].map(|index| call(&seat(index), &Value::Null, json!({})).unwrap()["token"].take());
    (path, tokens)
}
