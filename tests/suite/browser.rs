//! Drives headless Chromium through its DevTools protocol, over a pipe.
//!
//! `CHROMIUM` names the browser if it is not `chromium`. With `HOWWRONG_SCREENSHOTS` set to a folder, tests save
//! pictures of their pages there.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tempfile::TempDir;

const PATIENCE: Duration = Duration::from_secs(60);

/// The browser reads descriptor 3 and writes descriptor 4. It cannot start its sandbox as root.
const LAUNCH: &str = r#"
[ "$(id -u)" != 0 ] || set -- "$@" --no-sandbox
exec "${CHROMIUM:-chromium}" "$@" --headless --remote-debugging-pipe --disable-gpu --disable-quic --no-first-run \
  --disable-background-networking --disable-component-update --disable-sync 3<&0 4>&1 </dev/null >/dev/null 2>&1
"#;

/// One tab.
pub struct Browser {
    process: Child,
    replies: BufReader<ChildStdout>,
    session: Option<Value>,
    calls: u64,
    /// Uncaught exceptions, and whatever the browser logged as an error.
    pub errors: Vec<String>,
    /// The address of everything that was loaded.
    pub requests: Vec<String>,
    _profile: TempDir,
}

impl Browser {
    pub fn start() -> Browser {
        let profile = tempfile::tempdir().unwrap();
        let mut command = Command::new("sh");
        command.args(["-c", LAUNCH, "sh", &format!("--user-data-dir={}", profile.path().display())]);
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let replies = BufReader::new(process.stdout.take().unwrap());
        let (errors, requests) = (Vec::new(), Vec::new());
        let mut browser = Browser { process, replies, session: None, calls: 0, errors, requests, _profile: profile };
        let target = browser.call("Target.createTarget", json!({ "url": "about:blank" }))["targetId"].take();
        let mut attached = browser.call("Target.attachToTarget", json!({ "targetId": target, "flatten": true }));
        browser.session = Some(attached["sessionId"].take());
        for domain in ["Runtime", "Log", "Network"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        browser.resize(1280, 900);
        browser
    }

    /// Any method of the protocol.
    pub fn call(&mut self, method: &str, params: Value) -> Value {
        let mut reply = self.reply_to(method, params);
        assert!(reply["error"].is_null(), "{method}: {reply}");
        reply["result"].take()
    }

    /// The whole reply, which may be an error.
    pub fn reply_to(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut call = json!({ "id": self.calls, "method": method, "params": params });
        if let Some(session) = &self.session {
            call["sessionId"] = session.clone();
        }
        _ = self.process.stdin.as_mut().unwrap().write_all(format!("{call}\0").as_bytes());
        loop {
            let mut bytes = Vec::new();
            self.replies.read_until(0, &mut bytes).unwrap();
            assert_eq!(bytes.pop(), Some(0), "Chromium does not run: install it, or name it in CHROMIUM");
            let reply: Value = serde_json::from_slice(&bytes).unwrap();
            if reply["id"] == self.calls {
                return reply;
            }
            self.record(&reply);
        }
    }

    fn record(&mut self, event: &Value) {
        let params = &event["params"];
        match event["method"].as_str() {
            Some("Runtime.exceptionThrown") => self.errors.push(params.to_string()),
            Some("Log.entryAdded") if params["entry"]["level"] == "error" => self.errors.push(params.to_string()),
            Some("Network.requestWillBeSent") => {
                self.requests.extend(params["request"]["url"].as_str().map(Into::into))
            }
            _ => {}
        }
    }

    pub fn resize(&mut self, width: u32, height: u32) {
        let metrics = json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
        self.call("Emulation.setDeviceMetricsOverride", metrics);
    }

    pub fn open(&mut self, url: &str) {
        self.evaluate("window.isLeft = true");
        let reply = self.call("Page.navigate", json!({ "url": url }));
        assert!(reply["errorText"].is_null(), "{url}: {reply}");
        self.wait_until("!window.isLeft && document.readyState == 'complete'");
    }

    /// The value of a JavaScript expression, or of the promise that it gives.
    pub fn evaluate(&mut self, expression: &str) -> Value {
        let params = json!({ "expression": expression, "returnByValue": true, "awaitPromise": true });
        let mut reply = self.call("Runtime.evaluate", params);
        assert!(reply["exceptionDetails"].is_null(), "{expression}: {reply}");
        reply["result"]["value"].take()
    }

    /// An error counts as false, since the page may be half way through loading.
    pub fn wait_until(&mut self, condition: &str) {
        let start = Instant::now();
        let params = json!({ "expression": format!("Boolean({condition})") });
        while self.reply_to("Runtime.evaluate", params.clone())["result"]["result"]["value"] != true {
            assert!(start.elapsed() < PATIENCE, "never true: {condition}");
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    /// What a reader sees in each visible element that matches.
    pub fn texts(&mut self, selector: &str) -> Vec<String> {
        let visible = format!("[...document.querySelectorAll({selector:?})].filter(each => each.checkVisibility())");
        serde_json::from_value(self.evaluate(&format!("{visible}.map(each => each.innerText)"))).unwrap()
    }

    pub fn click(&mut self, selector: &str) {
        self.evaluate(&format!("document.querySelector({selector:?}).click()"));
    }

    /// Types over what the element holds.
    pub fn fill(&mut self, selector: &str, text: &str) {
        self.evaluate(&format!("document.querySelector({selector:?}).focus(); document.execCommand('selectAll')"));
        self.call("Input.insertText", json!({ "text": text }));
    }

    /// Saves the whole page as `name.png`, if screenshots are asked for.
    pub fn screenshot(&mut self, name: &str) {
        let Some(folder) = std::env::var_os("HOWWRONG_SCREENSHOTS") else { return };
        let picture = self.call("Page.captureScreenshot", json!({ "captureBeyondViewport": true }))["data"].take();
        let bytes = self.evaluate(&format!("[...atob({picture})].map(each => each.charCodeAt(0))"));
        std::fs::create_dir_all(&folder).unwrap();
        let bytes: Vec<u8> = serde_json::from_value(bytes).unwrap();
        std::fs::write(Path::new(&folder).join(format!("{name}.png")), bytes).unwrap();
    }
}

impl Drop for Browser {
    /// The browser quits when its pipe closes.
    fn drop(&mut self) {
        drop(self.process.stdin.take());
        _ = self.process.wait();
    }
}
