//! Cutting a line of EPD into operations, which published suites do not always punctuate.

/// Their operands are moves or numbers, so no opcode can be one of them.
const PLAIN_OPCODES: [&str; 12] =
    ["acd", "acn", "acs", "am", "bm", "ce", "dm", "fmvn", "hmvc", "pm", "pv", "sm"];

#[derive(Default)]
struct Word {
    text: String,
    is_quoted: bool,
}

/// The fields of the FEN, and then each opcode with its operands. Any of them may be empty.
pub(super) fn split_operations(line: &str) -> Vec<Vec<String>> {
    let parts = split_at_semicolons(line);
    let has_semicolon = parts.len() > 1;
    let mut operations = Vec::new();
    for (index, words) in parts.iter().enumerate() {
        let mut operation: Vec<String> = Vec::new();
        let mut is_fen = index == 0;
        for (at, word) in words.iter().enumerate() {
            let is_plain = operation.first().is_some_and(|opcode| is_plain_opcode(opcode));
            // Free text may hold anything, so only a quote or a one-word name shows its end.
            let may_end = match &operation[..] {
                [] | [_] => false,
                _ if is_fen || is_plain || words[at - 1].is_quoted => true,
                [opcode, ..] => opcode == "id" && !has_semicolon,
            };
            let follows_fen = is_fen && at >= 4 && word.text.starts_with(char::is_alphabetic);
            if follows_fen || (may_end && is_opcode(word, words.get(at + 1))) {
                operations.push(std::mem::take(&mut operation));
                is_fen = false;
            }
            match &mut operation[..] {
                [_, .., mv] if is_plain && is_sign(&word.text) => *mv += &word.text,
                _ => operation.push(word.text.clone()),
            }
        }
        operations.push(operation);
    }
    operations
}

fn is_plain_opcode(word: &str) -> bool {
    PLAIN_OPCODES.iter().any(|opcode| opcode.eq_ignore_ascii_case(word))
}

fn is_opcode(word: &Word, next: Option<&Word>) -> bool {
    match word.text.as_bytes() {
        _ if word.is_quoted => false,
        b"id" | b"c0" | b"c9" => true,
        // These are moves too.
        [b'c', b'1'..=b'8'] => next.is_some_and(|next| next.is_quoted),
        _ => is_plain_opcode(&word.text),
    }
}

fn is_sign(word: &str) -> bool {
    word == "e.p." || word.chars().all(|character| "+#!?".contains(character))
}

/// Splits at semicolons and then at spaces, except inside quotes.
fn split_at_semicolons(line: &str) -> Vec<Vec<Word>> {
    let (mut parts, mut words) = (Vec::new(), Vec::new());
    let (mut word, mut quoted) = (None::<Word>, false);
    let mut characters = line.chars().peekable();
    while let Some(character) = characters.next() {
        match character {
            '"' | '“' | '”' => {
                quoted = !quoted;
                word.get_or_insert_default().is_quoted = true;
            }
            '\\' if quoted => {
                let escaped = characters.next_if(|next| matches!(next, '"' | '\\'));
                word.get_or_insert_default().text.push(escaped.unwrap_or(character));
            }
            ';' if !quoted => {
                words.extend(word.take());
                parts.push(std::mem::take(&mut words));
            }
            _ if character.is_whitespace() && !quoted => words.extend(word.take()),
            _ => word.get_or_insert_default().text.push(character),
        }
    }
    words.extend(word);
    parts.push(words);
    parts
}
