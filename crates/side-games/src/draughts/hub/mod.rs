//! The Hub protocol, version 2. The search runs on a thread of its own, so that `ping`, `stop`
//! and `ponder-hit` are heard while it does.

mod command;

use std::io::{self, Write};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use super::{Move, Position};
use crate::game::Record;
use crate::input::{self, InputError, invalid, whole_number};
use crate::search::{Control, Limits, MAX_HASH_MIB, MAX_THREADS, Report, Searcher, Settings};
use command::{Command, Level, Mode};

/// Talks to a GUI on standard input and output. `limits` apply until the first `level`.
pub fn serve(settings: Settings, limits: Limits) -> io::Result<()> {
    let searcher = Arc::new(Searcher::new(settings));
    let mut session = Session {
        settings,
        searcher,
        limits,
        level: Level::default(),
        record: Record::default(),
        running: None,
    };
    for line in input::lines() {
        match command::parse(&line?) {
            Ok(Some(Command::Quit)) => {
                session.steer(Control::stop);
                break;
            }
            Ok(Some(command)) => session.obey(command)?,
            Ok(None) => {}
            Err(error) => send_error(&error)?,
        }
    }
    session.finish_search()
}

struct Session {
    settings: Settings,
    searcher: Arc<Searcher>,
    limits: Limits,
    /// The `level` lines since the last `go`.
    level: Level,
    record: Record<Position>,
    running: Option<(Arc<Control>, JoinHandle<io::Result<()>>)>,
}

impl Session {
    fn obey(&mut self, command: Command) -> io::Result<()> {
        // A GUI sends nothing else during a search, but a script does, and wants it done in order.
        if !matches!(command, Command::Ping | Command::Stop | Command::PonderHit) {
            self.finish_search()?;
        }
        match command {
            Command::Hub => self.introduce()?,
            Command::SetParam { name, value } => {
                self.set_param(name, value).or_else(|error| send_error(&error))?;
            }
            Command::Init => send("ready")?,
            Command::NewGame => self.renew_searcher(),
            Command::Pos(record) => self.record = record,
            Command::Level(level) => {
                self.level = self.level.and(level);
                self.limits = self.level.limits().unwrap_or(self.limits);
            }
            Command::Go(mode) => self.start_search(mode),
            Command::Stop | Command::Quit => self.steer(Control::stop),
            Command::PonderHit => self.steer(Control::start_clock),
            Command::Ping => send("pong")?,
        }
        Ok(())
    }

    fn introduce(&self) -> io::Result<()> {
        let Settings { threads, hash_mib, .. } = self.settings;
        send(concat!("id name=Rocada version=", env!("CARGO_PKG_VERSION")))?;
        send("param name=variant value=normal type=enum values=\"normal\"")?;
        send(&format!("param name=threads value={threads} type=int min=1 max={MAX_THREADS}"))?;
        send(&format!("param name=hash value={hash_mib} type=int min=1 max={MAX_HASH_MIB}"))?;
        send("wait")
    }

    fn set_param(&mut self, name: &str, value: &str) -> Result<(), InputError> {
        let up_to = |max| match whole_number(name, value)? {
            number if (1..=max).contains(&number) => Ok(number),
            _ => Err(invalid!("{name} must be from 1 to {max}, not {value}")),
        };
        match name {
            "threads" => self.settings.threads = up_to(MAX_THREADS)?,
            "hash" => self.settings.hash_mib = up_to(MAX_HASH_MIB)?,
            "variant" if value != "normal" => {
                return Err(invalid!("the only variant is normal, not '{value}'"));
            }
            _ => return Ok(()),
        }
        self.renew_searcher();
        Ok(())
    }

    fn renew_searcher(&mut self) {
        self.searcher = Arc::new(Searcher::new(self.settings));
    }

    fn start_search(&mut self, mode: Mode) {
        self.level = Level::default();
        let limits = match mode {
            Mode::Think | Mode::Ponder => self.limits,
            Mode::Analyze => Limits { time: None, ..self.limits },
        };
        let control = Arc::new(Control::new(limits));
        if mode == Mode::Think {
            control.start_clock();
        }
        let (searcher, record) = (Arc::clone(&self.searcher), self.record.clone());
        let shared = Arc::clone(&control);
        self.running = Some((control, thread::spawn(move || think(&searcher, &record, &shared))));
    }

    fn steer(&self, action: fn(&Control)) {
        if let Some((control, _)) = &self.running {
            action(control);
        }
    }

    /// Waits for the running search, after stopping it if it has no limit.
    fn finish_search(&mut self) -> io::Result<()> {
        let Some((control, thread)) = self.running.take() else { return Ok(()) };
        if control.is_open_ended() {
            control.stop();
        }
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

fn think(searcher: &Searcher, record: &Record<Position>, control: &Control) -> io::Result<()> {
    let report = searcher.search(record, control, |report| {
        if send(&info(report)).is_err() {
            control.stop();
        }
    });
    if let Some(shortage) = searcher.take_shortage() {
        send(&format!("info message=\"{shortage}\""))?;
    }
    match report {
        Some(Report { best, reply: Some(reply), .. }) => {
            send(&format!("done move={best} ponder={reply}"))
        }
        Some(Report { best, .. }) => send(&format!("done move={best}")),
        None => send_error(&invalid!("there is no legal move")).and_then(|()| send("done")),
    }
}

/// Scores are in men. A win in n plies comes out as 100 - n / 100, which is how clients read it.
fn info(&Report { best, reply, score, depth, nodes, time }: &Report<Move>) -> String {
    let (men, time) = (f64::from(score) / 100.0, time.as_secs_f64());
    let speed = nodes as f64 / time.max(1e-6) / 1e6;
    let line = reply.map_or(best.to_string(), |reply| format!("{best} {reply}"));
    format!(
        "info depth={depth} score={men:.2} nodes={nodes} time={time:.3} nps={speed:.1} pv=\"{line}\""
    )
}

fn send_error(error: &InputError) -> io::Result<()> {
    // The protocol has no way to escape a quote.
    send(&format!("error message=\"{}\"", error.0.replace('"', "'")))
}

fn send(line: &str) -> io::Result<()> {
    writeln!(io::stdout(), "{line}")
}
