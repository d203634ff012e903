//! The messages that go to the editor, each with its number.

use std::io::Write;

use serde_json::{Value, json};

use crate::framing;

pub(super) struct Wire {
    output: Box<dyn Write>,
    sent: u64,
    /// Whether the other end has gone.
    pub(super) is_broken: bool,
}

impl Wire {
    pub(super) fn new(output: Box<dyn Write>) -> Self {
        Self { output, sent: 0, is_broken: false }
    }

    /// `message` is an object.
    pub(super) fn send(&mut self, mut message: Value) {
        self.sent += 1;
        message["seq"] = self.sent.into();
        self.is_broken |= framing::write(&mut self.output, &message).is_err();
    }

    pub(super) fn event(&mut self, event: &str, body: Value) {
        self.send(json!({"type": "event", "event": event, "body": body}));
    }

    pub(super) fn respond(&mut self, request: &Value, result: Result<Value, String>) {
        let mut response = match result {
            Ok(body) => json!({"success": true, "body": body}),
            // Some editors show only the body.
            Err(message) => {
                json!({"success": false, "message": message, "body": {"error": {"id": 1, "format": message}}})
            }
        };
        response["type"] = "response".into();
        response["request_seq"] = request["seq"].as_u64().unwrap_or(0).into();
        response["command"] = request["command"].as_str().unwrap_or_default().into();
        self.send(response);
    }
}
