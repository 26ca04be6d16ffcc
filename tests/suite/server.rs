//! A running `howwrong serve`, and what tests do with its page.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use crate::browser::Browser;
use crate::support::Scratch;

pub struct Server {
    pub process: Child,
    pub address: String,
    /// What it printed at the start.
    pub greeting: Vec<String>,
}

impl Server {
    pub fn start(scratch: &Scratch, arguments: &[&str]) -> Server {
        Server::on_port(scratch, arguments, "0")
    }

    fn on_port(scratch: &Scratch, arguments: &[&str], port: &str) -> Server {
        Server::of(scratch.howwrong(&[&["serve", "--port", port], arguments].concat()))
    }

    pub fn of(mut command: Command) -> Server {
        let has_links = command.get_args().any(|argument| argument == "--roster");
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(process.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
        let mut greeting = vec![lines.next().unwrap()];
        while has_links && !greeting.last().unwrap().contains("/teacher/") {
            greeting.push(lines.next().unwrap());
        }
        Server { process, address: greeting[0].strip_prefix("Serving at http://").unwrap().replace('/', ""), greeting }
    }

    /// With SIGKILL.
    pub fn restart(self, scratch: &Scratch, arguments: &[&str]) -> Server {
        let port = self.address.rsplit(':').next().unwrap().to_owned();
        drop(self);
        Server::on_port(scratch, arguments, &port)
    }

    pub fn send(&self, token: &str, route: &str, body: &str) -> TcpStream {
        self.send_with(&format!("Authorization: Bearer {token}"), route, body)
    }

    pub fn send_with(&self, header: &str, route: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        let headers = format!("{header}\r\nContent-Length: {}\r\nConnection: close", body.len());
        stream.write_all(format!("{route} HTTP/1.1\r\nHost: test\r\n{headers}\r\n\r\n{body}").as_bytes()).unwrap();
        stream
    }

    pub fn ask(&self, token: &str, route: &str, body: &str) -> (u16, Value) {
        reply(self.send(token, route, body))
    }

    #[track_caller]
    pub fn ok(&self, token: &str, route: &str, body: &str) -> Value {
        let (status, answer) = self.ask(token, route, body);
        assert_eq!(status, 200, "{route}: {answer}");
        answer
    }

    pub fn enrol(&self) -> String {
        self.ok("", "POST /api/students", "")["token"].as_str().unwrap().into()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

/// The status, and the whole response.
pub fn raw_reply(mut stream: TcpStream) -> (u16, String) {
    let mut text = String::new();
    stream.read_to_string(&mut text).unwrap();
    (text[9..12].parse().unwrap(), text)
}

pub fn reply(stream: TcpStream) -> (u16, Value) {
    let (status, text) = raw_reply(stream);
    (status, serde_json::from_str(text.split_once("\r\n\r\n").unwrap().1).unwrap())
}

pub fn code(source: &str) -> String {
    json!({ "source": source }).to_string()
}

/// The bar and the message, once every hint is in.
pub fn check(browser: &mut Browser, source: &str) -> (u32, String) {
    browser.fill("#code", source);
    browser.click("#check");
    browser.wait_until("document.querySelector('#answer').ariaBusy == 'false' && more.hidden");
    let bar = browser.evaluate("bar.ariaValueNow").as_str().unwrap().parse().unwrap();
    (bar, browser.texts("#message").remove(0))
}

pub fn picture(browser: &mut Browser, name: &str) {
    browser.evaluate("document.getAnimations().forEach(each => each.finish())");
    assert_eq!(browser.evaluate("document.documentElement.scrollWidth <= innerWidth"), true, "{name} is too wide");
    browser.screenshot(name);
}
