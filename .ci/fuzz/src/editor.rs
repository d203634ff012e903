//! Any bytes as what an editor says to a server.

use std::io::Cursor;

use serde_json::Value;

/// A listing, and after each zero byte a message: a byte that picks from `methods`, two that are
/// numbers, and some text. `fill` makes parameters of those, unless the text is a JSON object.
pub fn split<'a>(
    input: &[u8],
    methods: &[&'a str],
    fill: impl Fn(u8, u8, &str) -> Value,
) -> (String, Vec<(&'a str, Value)>) {
    let mut parts = input.split(|&byte| byte == 0);
    let listing = String::from_utf8_lossy(parts.next().unwrap_or_default()).into_owned();
    let messages = parts.filter_map(|part| {
        let (&[method, one, other], text) = part.split_first_chunk()?;
        let json = serde_json::from_slice(text).ok().filter(Value::is_object);
        let parameters =
            json.unwrap_or_else(|| fill(one - 1, other - 1, &String::from_utf8_lossy(text)));
        Some((methods[usize::from(method) % methods.len()], parameters))
    });
    (listing, messages.collect())
}

/// The messages with their headers, and then the input itself, as noise.
pub fn stream(messages: impl Iterator<Item = Value>, input: &[u8]) -> Cursor<Vec<u8>> {
    let framed = |body: String| format!("Content-Length: {}\r\n\r\n{body}", body.len());
    let messages = String::from_iter(messages.map(|message| framed(message.to_string())));
    Cursor::new([messages.as_bytes(), input].concat())
}
