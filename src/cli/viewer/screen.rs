//! The terminal while it is taken over, and what is drawn on it.

use std::io::{self, Write};

use crate::records::replay::{Error, Timeline};
use crate::rules::board::Palette;
use crate::state::Event;
use crate::text::{offset, wrapped};
use anstyle::Style;
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, execute, queue};

use super::{Controls, Pace, Verdicts};

const KEYS: &str = "space pause  left/right step  7 Enter move 7  m mistake  +/- speed  q quit";

/// Dropping it gives the terminal back, so that happens after an error or a panic too.
pub(super) struct Screen {
    title: String,
    palette: Palette,
    /// What is on it, so that it is drawn again only when that changes.
    lines: Vec<String>,
}

impl Screen {
    pub(super) fn take_over(title: String, palette: Palette) -> io::Result<Self> {
        terminal::enable_raw_mode()?;
        let screen = Self { title, palette, lines: Vec::new() };
        execute!(
            io::stdout(),
            terminal::EnterAlternateScreen,
            terminal::DisableLineWrap,
            cursor::Hide
        )?;
        Ok(screen)
    }

    /// Makes the next drawing a whole one.
    pub(super) fn forget(&mut self) {
        self.lines.clear();
    }

    pub(super) fn draw(
        &mut self,
        timeline: &Timeline,
        controls: &Controls,
        verdicts: &Verdicts,
        fault: Option<&Error>,
    ) -> io::Result<()> {
        let slide = &timeline.slides()[controls.at];
        let made = verdicts.on(controls.at);
        let number = match timeline.events()[controls.at].event {
            Event::Move { .. } => format!("move {}: ", slide.moves),
            _ => String::new(),
        };
        let verdict = made.map_or_default(|made| format!(" ({})", made.verdict()));
        let heading =
            format!("[{}] {number}{}{verdict}", offset(slide.frame.elapsed), slide.frame.caption);
        let is_last = controls.at + 1 == timeline.slides().len();
        let words = [
            made.and_then(|made| Some(made.lesson()?.advice.clone())),
            slide.frame.remark.clone(),
            match fault {
                Some(fault) if is_last => Some(format!("The record stops here: {fault}")),
                _ => None,
            },
        ];
        let words: String =
            words.into_iter().flatten().map(|text| wrapped(&text).to_string()).collect();

        let [bold, bar] = [Style::new().bold(), Style::new().invert()];
        let status = status(timeline, controls, fault.is_some());
        let body = format!(
            "{bar} {:44}{status:>33} {bar:#}\n{bold}{heading}{bold:#}{}{words}",
            self.title,
            slide.board.text(self.palette)
        );
        let mut lines: Vec<_> = body.lines().map(String::from).collect();
        lines.resize(usize::from(terminal::size()?.1.max(2)) - 1, String::new());
        lines.push(match controls.typed {
            Some(number) => format!("Go to move {number}, with Enter"),
            None => controls.notice.unwrap_or(KEYS).into(),
        });
        self.show(lines)
    }

    fn show(&mut self, lines: Vec<String>) -> io::Result<()> {
        let mut bytes = Vec::new();
        for (row, line) in
            (0..).zip(&lines).filter(|&(row, line)| self.lines.get(usize::from(row)) != Some(line))
        {
            queue!(bytes, cursor::MoveTo(0, row), Clear(ClearType::CurrentLine))?;
            bytes.extend(line.as_bytes());
        }
        self.lines = lines;
        io::stdout().write_all(&bytes).and_then(|()| io::stdout().flush())
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        // If the terminal has gone, there is nothing to give back.
        let _ = execute!(
            io::stdout(),
            cursor::Show,
            terminal::EnableLineWrap,
            terminal::LeaveAlternateScreen
        );
        let _ = terminal::disable_raw_mode();
    }
}

fn status(timeline: &Timeline, controls: &Controls, is_cut: bool) -> String {
    let at = controls.at + 1;
    let count = timeline.slides().len();
    let state = match controls.pace {
        _ if at == count && (is_cut || timeline.playback().has_ended()) => "end".into(),
        Pace::Paused => "paused".into(),
        _ if at == count => "latest".into(),
        Pace::Playing | Pace::Live => format!("playing {}x", controls.speed),
    };
    format!("{state}  {at}/{count}")
}
