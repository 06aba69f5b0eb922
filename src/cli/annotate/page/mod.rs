//! The HTML page: one file, with nothing to fetch.
//!
//! It holds each game as JSON. The script that shows them is built from `web/page/file`.

use serde_json::Value;

const SCRIPT: &str = include_str!("bundle.js");
const STYLE: &str = include_str!("bundle.css");
/// Lets that script run, and no other.
const SCRIPT_HASH: &str = include_str!("bundle.js.sha256");

pub fn beginning(title: &str) -> String {
    let title = title.replace('&', "&amp;").replace('<', "&lt;");
    format!(
        r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-{SCRIPT_HASH}'">
<title>{title}</title>
<style>{STYLE}</style>
</head>
<body>
<noscript>The board on this page needs JavaScript. Open the file in a browser.</noscript>
"#
    )
}

/// The element that holds a game, in pieces that can be written one after another.
pub fn game(json: &str) -> impl Iterator<Item = &str> {
    data("game", json)
}

/// `summary` is that of a player's whole file.
pub fn end(summary: Option<&Value>) -> String {
    let summary: Option<String> = summary.map(|json| data("summary", &json.to_string()).collect());
    format!("{}<script>{SCRIPT}</script>\n</body>\n</html>\n", summary.unwrap_or_default())
}

/// Without a `<`, nothing in a name or a comment can end the element.
fn data<'a>(class: &'a str, json: &'a str) -> impl Iterator<Item = &'a str> {
    let escaped = json.split('<').flat_map(|piece| [r"\u003c", piece]).skip(1);
    let opening = ["<script type=\"application/json\" class=\"", class, "\">"];
    opening.into_iter().chain(escaped).chain(["</script>\n"])
}
