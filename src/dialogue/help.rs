//! The greeting and `help`, drawn from the same tables as the parser.

use itertools::Itertools;

use super::commands::topics;
use super::suggest::nearest;
use super::{Dialogue, Extra, Format, Logins, Message, Reply};
use crate::rules::catalog::{self, GAMES};
use crate::rules::game::{
    GameInPlay, GameKind, Menu, MenuRow, Offer, Preset, Rejection, Topic, Words,
};
use crate::state::SessionId;

/// What is said to someone who must log in first.
pub(super) const HOW_TO_LOG_IN: &str = "Type your id, a space and the code from your slip, all on one line, like this:\n  \
    00123 xxxx-xxxx-xxxx\nIf you have no code, ask your instructor. Type quit to leave.";

const LOGIN_FOR_CREDIT: &str =
    "Students: guests' games earn no credit. To log in, type: login ID CODE";

const WHAT_ELSE: &str =
    "At any time, type help for the commands, sudoku for a Sudoku, or quit to leave.";

/// The first words of a session.
pub(crate) fn welcome(session: SessionId) -> String {
    format!("Welcome to gridhall! Session {session}.")
}

impl Dialogue {
    /// The session's first reply.
    pub(crate) fn greeting(&self, session: SessionId, resume_code: &str) -> Reply {
        let welcome = welcome(session);
        let mut message = Message::default().and_instructions(match self.policy.logins {
            Logins::Required => format!("{welcome}\n"),
            _ => format!("{welcome} You are guest{session}."),
        });
        message = match (self.policy.logins, &self.login_refusal) {
            (Logins::None, _) => message,
            (_, Some(refusal)) => refusal.warn(message),
            (Logins::Offered, None) => message.and_instructions(LOGIN_FOR_CREDIT),
            (Logins::Required, None) => message.and_instructions(HOW_TO_LOG_IN),
        };
        if !self.is_logging_in() {
            let way_back = format!("If you are cut off, come back and type: resume {resume_code}");
            message = message.and_instructions(format!("{way_back}\n\n{}", self.instructions()));
        }
        if self.style.format == Format::Screen {
            message = message.and_instructions("With a screen reader, type screen off.");
        } else if !self.is_logging_in() {
            message = message.and_instructions(WHAT_ELSE);
        }
        self.reply(message.with_game_board())
    }

    /// How to play the game in hand.
    pub(crate) fn instructions(&self) -> String {
        let play = self.game().play();
        // A game with no controls is played by typing, even on the full screen.
        let rules = (self.style.format == Format::Screen).then(|| play.controls().rules);
        rules.filter(|rules| !rules.is_empty()).unwrap_or_else(|| play.instructions())
    }
}

/// The answer to `help`, with or without a topic.
pub(super) fn answer(arguments: Words<'_>, play: &dyn GameInPlay) -> Result<String, Rejection> {
    if arguments.is_empty() {
        return Ok(overview(play));
    }
    let (word, rest) = arguments.split_word().unwrap_or(("", arguments));
    if word.eq_ignore_ascii_case("me") {
        return Ok(
            "Type hand to ask the staff for help, hint for a nudge, or help for the commands."
                .into(),
        );
    }
    if ["rules", "move", "jump"].iter().any(|name| name.eq_ignore_ascii_case(word)) {
        return Ok(rules(rest, play));
    }
    (topics(play).find(|topic| topic.is_named(word)).map(details))
        .or_else(|| GAMES.iter().find_map(|kind| (kind.guide.lesson)(arguments.as_typed())))
        .or_else(|| nearest(word, topics(play)).map(details))
        .ok_or_else(|| {
            Rejection::Unclear("There is no help on that. Type help for the topics.".into())
        })
}

/// The rules of the game that is named or has the board that is, or else of the one in play.
pub(super) fn rules(game: Words<'_>, play: &dyn GameInPlay) -> String {
    let word = game.split_word().map_or("", |(word, _)| word);
    let kind = catalog::named(word).or_else(|| GAMES.iter().find(|it| it.guide.lists_board(word)));
    kind.map_or(play.guide(), |kind| kind.guide).rules.into()
}

fn overview(play: &dyn GameInPlay) -> String {
    let moves = play.guide().moves.iter().map(|&(usage, summary)| (usage.to_owned(), summary));
    let commands = topics(play).filter_map(|topic| Some((usage(topic), topic.summary?)));
    let lesser = topics(play).filter(|topic| topic.summary.is_none()).map(|topic| topic.name);
    format!("{}\nAlso: {}.", menu(moves.chain(commands)), lesser.format(", "))
}

/// The answer to `boards`.
pub(super) fn boards(presets: &[Preset], format: Format) -> Message {
    let boards = GAMES.iter().flat_map(|kind| {
        let game = kind.name();
        let own = presets.iter().filter(move |preset| preset.game == game);
        let own = own.map(|preset| (&preset.name[..], &preset.summary[..]));
        let boards = kind.guide.boards.iter().copied().chain(own);
        boards.map(move |(name, summary)| (format!("{game} {name}"), summary))
    });
    let daily = ("daily".into(), "the puzzle of the day, the same for everyone");
    let menus = || Extra::Menus(GAMES.iter().map(|kind| game_menu(kind, presets)).collect());
    Message::default()
        .and_instructions(menu(boards.chain([daily])))
        .and_extras(format.has_controls().then(menus))
}

/// A game's own menu, under its puzzle of the day and the instructor's boards.
fn game_menu(kind: &GameKind, presets: &[Preset]) -> Menu {
    let game = kind.name();
    let today = Offer::new("play today's", format!("daily {game}"));
    let daily = MenuRow::new("Puzzle of the day", "the same for everyone", [today]);
    let own = presets.iter().filter(|preset| preset.game == game);
    let own = own.map(|preset| Offer::new(&preset.name, format!("{game} {}", preset.name)));
    let own = Some(MenuRow::new("From your instructor", "", own));
    let mut menu = (kind.guide.menu)();
    menu.rows.splice(..0, own.filter(|row| !row.offers.is_empty()).into_iter().chain([daily]));
    menu
}

/// What can be typed, with a summary of each beside it.
fn menu<'a>(rows: impl Iterator<Item = (String, &'a str)>) -> String {
    let rows: Vec<_> = rows.collect();
    let width = rows.iter().map(|(usage, _)| usage.len()).max().unwrap_or(0);
    let lines = rows.iter().map(|(usage, summary)| format!("\n  {usage:width$}  {summary}"));
    format!("You can type:{}", lines.format(""))
}

fn details(topic: &Topic) -> String {
    let aliases = match topic.aliases {
        [] => String::new(),
        aliases => format!("   (also: {})", aliases.join(", ")),
    };
    format!("{}{aliases}\n{}", usage(topic), topic.details)
}

fn usage(topic: &Topic) -> String {
    format!("{} {}", topic.name, topic.arguments).trim_end().into()
}
