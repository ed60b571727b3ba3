//! Starts, stops and harms the processes of a site. Each listens on loopback, and ends with the test.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::net::{TcpListener, TcpStream};
use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::client::Client;

const NOBODY: u32 = 65534;

#[track_caller]
pub fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(started.elapsed() < Duration::from_secs(90), "waited in vain until {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// Below those that the system hands out, so that nothing takes it while its server restarts.
pub fn free_port() -> u16 {
    let mut ports = std::iter::repeat_with(|| rand::random_range(10_000..20_000));
    ports.find(|&port| TcpListener::bind(("127.0.0.1", port)).is_ok()).unwrap()
}

/// Debian keeps servers off a user's PATH.
pub fn program(name: &str) -> Command {
    let versions = fs::read_dir("/usr/lib/postgresql")
        .into_iter()
        .flatten()
        .map(|entry| entry.unwrap().path().join("bin"));
    let mut folders = Vec::from_iter(std::env::split_paths(&std::env::var_os("PATH").unwrap()));
    folders.extend(versions.max().into_iter().chain(["/usr/sbin".into()]));
    let found = folders.into_iter().map(|folder| folder.join(name)).find(|path| path.exists());
    Command::new(found.unwrap_or_else(|| panic!("{name} is missing. scripts/test installs it.")))
}

/// Gives its output.
#[track_caller]
pub fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

pub fn binary() -> PathBuf {
    std::env::var_os("CLIX_BIN").unwrap_or(env!("CARGO_BIN_EXE_clix").into()).into()
}

pub fn clix(args: &str) -> Command {
    let mut command = Command::new(binary());
    command.args(args.split_whitespace()).env_clear().current_dir(env!("CARGO_MANIFEST_DIR"));
    command
}

pub struct Process(pub Child, &'static str);

impl Process {
    /// `end` is the signal that stops it, with all that it has started.
    pub fn listening(command: &mut Command, port: u16, end: &'static str) -> Self {
        let process = Self(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap(), end);
        eventually("it listens", || TcpStream::connect(("127.0.0.1", port)).ok());
        process
    }

    pub fn signal(&self, name: &str) {
        succeed(Command::new("sh").args(["-c", &format!("kill -{name} {}", self.0.id())]));
    }

    pub fn end(&mut self) {
        if self.0.try_wait().unwrap().is_none() {
            self.signal(self.1);
            self.0.wait().unwrap();
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
    }
}

pub struct Node {
    pub process: Process,
    pub client: Client,
    log: tempfile::NamedTempFile,
}

impl Node {
    pub fn start(args: &str) -> Self {
        Self::of(&mut clix(&format!("serve --port 0 --rate-limit off --games tests/production/games {args}")))
    }

    pub fn of(command: &mut Command) -> Self {
        let log = tempfile::NamedTempFile::new().unwrap();
        let mut process = Process(
            command.stdout(Stdio::piped()).stderr(File::create(&log).unwrap()).spawn().unwrap(),
            "KILL",
        );
        let line = BufReader::new(process.0.stdout.take().unwrap()).lines().next();
        let line = line.unwrap_or_else(|| panic!("{}", fs::read_to_string(&log).unwrap())).unwrap();
        Self { process, client: Client::of(line.strip_prefix("Listening on ").unwrap()), log }
    }

    /// Gives its log.
    pub fn stop(&mut self) -> String {
        self.process.signal("TERM");
        assert!(self.process.0.wait().unwrap().success());
        fs::read_to_string(&self.log).unwrap()
    }

    pub fn metric(&self, name: &str) -> f64 {
        let text = self.client.text("/metrics");
        text.lines().find_map(|line| line.strip_prefix(&format!("clix_{name} "))).unwrap().parse().unwrap()
    }
}

/// PostgreSQL and NATS.
pub struct Services {
    pub postgres: Process,
    pub nats: Process,
    ports: [u16; 2],
    folder: TempDir,
}

/// PostgreSQL refuses to run as root.
fn as_owner(name: &str, folder: &Path) -> Command {
    let mut command = program(name);
    if folder.metadata().unwrap().uid() == NOBODY {
        command.uid(NOBODY).gid(NOBODY);
    }
    command.current_dir(folder).args(["-D", "data"]);
    command
}

impl Services {
    pub fn start() -> Self {
        let (folder, ports) = (tempfile::tempdir().unwrap(), [free_port(), free_port()]);
        _ = chown(&folder, Some(NOBODY), Some(NOBODY));
        succeed(
            as_owner("initdb", folder.path())
                .args("-U clix -A trust -E UTF8 --locale=C --no-sync".split(' ')),
        );
        Self { postgres: Self::postgres(folder.path(), ports[0]), nats: Self::nats(ports[1]), ports, folder }
    }

    fn postgres(folder: &Path, port: u16) -> Process {
        let settings = ["-p", &port.to_string(), "-k", "", "-h", "127.0.0.1"];
        let process = Process::listening(as_owner("postgres", folder).args(settings), port, "QUIT");
        let is_ready = || {
            program("pg_isready").args(["-qh", "127.0.0.1", "-p", settings[1]]).status().unwrap().success()
        };
        eventually("PostgreSQL has recovered", || is_ready().then_some(()));
        process
    }

    fn nats(port: u16) -> Process {
        let settings = ["-a", "127.0.0.1", "-p", &port.to_string(), "--user", "clix", "--pass", "word"];
        Process::listening(program("nats-server").args(settings), port, "KILL")
    }

    /// After they have ended.
    pub fn restart(&mut self) {
        if self.postgres.0.try_wait().unwrap().is_some() {
            self.postgres = Self::postgres(self.folder.path(), self.ports[0]);
        }
        if self.nats.0.try_wait().unwrap().is_some() {
            self.nats = Self::nats(self.ports[1]);
        }
    }

    pub fn database(&self) -> String {
        format!("--database postgres://clix@127.0.0.1:{}/postgres", self.ports[0])
    }

    pub fn node(&self) -> Node {
        Node::start(&format!(
            "{} --nats nats://clix:word@127.0.0.1:{} --money usd",
            self.database(),
            self.ports[1]
        ))
    }

    /// All at once.
    pub fn nodes<const N: usize>(&self) -> [Node; N] {
        std::thread::scope(|scope| {
            [(); N].map(|()| scope.spawn(|| self.node())).map(|node| node.join().unwrap())
        })
    }

    pub fn admin(&self, task: &str) -> String {
        succeed(&mut clix(&format!("admin {task} {}", self.database())))
    }
}
