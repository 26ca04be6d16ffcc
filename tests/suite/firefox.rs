//! Drives headless Firefox through Marionette, on a local port that it picks itself.
//!
//! `FIREFOX` names the browser if it is not `firefox-esr`.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tempfile::TempDir;

const PATIENCE: Duration = Duration::from_secs(120);

/// With no names looked up, it reaches nothing beyond this machine.
const PREFERENCES: &str = r#"
user_pref("marionette.port", 0);
user_pref("network.dns.disabled", true);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("network.proxy.type", 0);
"#;

/// One tab.
pub struct Firefox {
    _process: Process,
    stream: BufReader<TcpStream>,
    calls: u64,
    _profile: TempDir,
}

/// Ends the browser even if it never answered.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

impl Firefox {
    pub fn start() -> Firefox {
        let profile = tempfile::tempdir().unwrap();
        fs::write(profile.path().join("user.js"), PREFERENCES).unwrap();
        let mut command = Command::new(std::env::var_os("FIREFOX").unwrap_or("firefox-esr".into()));
        command.args(["--headless", "--marionette", "--no-remote", "--profile"]).arg(profile.path());
        command.env("HOME", profile.path()).stdout(Stdio::null()).stderr(Stdio::null());
        let process = Process(command.spawn().expect("Firefox does not run: install it, or name it in FIREFOX"));
        let start = Instant::now();
        let port: u16 = loop {
            let written = fs::read_to_string(profile.path().join("MarionetteActivePort"));
            if let Some(port) = written.ok().and_then(|port| port.trim().parse().ok()) {
                break port;
            }
            assert!(start.elapsed() < PATIENCE, "Firefox did not start");
            std::thread::sleep(Duration::from_millis(50));
        };
        let stream = BufReader::new(TcpStream::connect((Ipv4Addr::LOCALHOST, port)).unwrap());
        let mut firefox = Firefox { _process: process, stream, calls: 0, _profile: profile };
        assert_eq!(firefox.receive()["marionetteProtocol"], 3);
        firefox.call("WebDriver:NewSession", json!({}));
        firefox
    }

    /// A message is its length, a colon and JSON.
    fn receive(&mut self) -> Value {
        let mut length = Vec::new();
        self.stream.read_until(b':', &mut length).unwrap();
        let mut bytes = vec![0; String::from_utf8_lossy(&length).trim_end_matches(':').parse().unwrap()];
        self.stream.read_exact(&mut bytes).unwrap();
        serde_json::from_slice(&bytes).unwrap()
    }

    /// The command's value, or its error.
    pub fn attempt(&mut self, command: &str, parameters: Value) -> Result<Value, Value> {
        self.calls += 1;
        let message = json!([0, self.calls, command, parameters]).to_string();
        self.stream.get_mut().write_all(format!("{}:{message}", message.len()).as_bytes()).unwrap();
        let mut reply = self.receive();
        if reply[2].is_null() { Ok(reply[3]["value"].take()) } else { Err(reply[2].take()) }
    }

    pub fn call(&mut self, command: &str, parameters: Value) -> Value {
        self.attempt(command, parameters).unwrap_or_else(|error| panic!("{command}: {error}"))
    }
}
