//! Analyses the position after some moves, showing the progress, until Enter is pressed.
//!
//! `cargo run --release --example analysis -- e4 c5 Nf3`

use std::error::Error;
use std::sync::mpsc;
use std::{env, io, thread};

use rocada::engine::{Engine, Event, Task, Thinking, Update};
use rocada::formats::pgn::Line;

/// The search and the keyboard share one channel, so one loop can wait for both.
enum Message {
    Search(Box<Event>),
    Enter,
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut engine = Engine::new();
    for text in env::args().skip(1) {
        engine.game_mut().play_text(&text)?;
    }

    let (sender, messages) = mpsc::channel();
    let keyboard = sender.clone();
    thread::spawn(move || {
        io::stdin().lines().next();
        drop(keyboard.send(Message::Enter));
    });
    engine.start(Task::analyse_until_stopped(), move |event| {
        drop(sender.send(Message::Search(Box::new(event))));
    });

    println!("Press Enter to stop.");
    let decision = loop {
        match messages.recv()? {
            Message::Enter => engine.stop(),
            Message::Search(event) => match engine.accept(*event) {
                Some(Update::Progress(thinking)) => show(&thinking),
                Some(Update::Finished(decision)) => break decision,
                None => {}
            },
        }
    };
    match decision.best_move {
        Some(best) => println!("Best: {}", engine.game().position().san(best)),
        None => println!("The game is over."),
    }
    Ok(())
}

fn show(thinking: &Thinking) {
    let best = thinking.best();
    let moves = Line::from_moves(&best.moves).to_text(&thinking.position);
    println!("{:>3} {:>7}  {moves}", thinking.depth, best.value);
}
