//! `name`: what other players see.

use std::sync::Arc;

use crate::course::{BadName, Nickname, Roster, Student};
use crate::dialogue::{Message, Proposal};
use crate::records::journal::IndexUpdate;
use crate::session::change::{Change, Decision};
use crate::session::hall::{Player, SeatGuard};

/// Gives the player in `seat` the name that they typed, or with none tells them what it is.
pub(crate) fn name(typed: Option<&str>, seat: &SeatGuard<'_>, roster: &Roster) -> Decision {
    let own = seat.name();
    let student = seat.student();
    let Some(typed) = typed else {
        return Decision::Say(Message::words(match student {
            Some(_) => format!(
                "Your classmates see you as {own}\n\
                 Type name and a new one to change that, name hide to show none, or name reset."
            ),
            None => format!("You are {own}. To change that, type name and a new one."),
        }));
    };
    if student.is_some() && typed.eq_ignore_ascii_case(&own) {
        return Message::words("That is the name that your classmates see.").into();
    }
    let nickname = match typed.to_ascii_lowercase().as_str() {
        "hide" | "hidden" | "off" | "none" => Nickname::Hidden,
        "reset" | "show" | "on" => Nickname::FromRoster,
        _ => match roster.check_name(typed, student.as_deref()) {
            Ok(()) => Nickname::Chosen(typed.into()),
            Err(reason) => return Message::from(reason).into(),
        },
    };
    match student {
        Some(student) => rename_student(&student, nickname).into(),
        None => rename_guest(seat, nickname),
    }
}

/// The same change, after which the guest has this name. It is kept with their session, and goes on
/// to any that resumes that.
pub(super) fn naming_guest(mut change: Change, name: Option<Box<str>>) -> Change {
    change.updates.push(IndexUpdate::GuestName(name.clone()));
    change.making(Player::Guest(name))
}

fn rename_guest(seat: &SeatGuard<'_>, nickname: Nickname) -> Decision {
    let name = match nickname {
        Nickname::Chosen(name) if seat.is_another_guests(&name) => {
            return Message::from(BadName::Taken).into();
        }
        Nickname::Chosen(name) => Some(name.into()),
        Nickname::Hidden | Nickname::FromRoster => None,
    };
    let words = format!("You are now {}.", Player::Guest(name.clone()).name(seat.session()));
    naming_guest(Change::new(Proposal::default().saying(Message::words(words))), name).into()
}

fn rename_student(student: &Student, nickname: Nickname) -> Change {
    let id = student.id.clone();
    let update = match &nickname {
        Nickname::FromRoster => IndexUpdate::NameReset(id),
        Nickname::Hidden => IndexUpdate::NameHidden(id),
        Nickname::Chosen(name) => IndexUpdate::NameChosen { student: id, name: name.clone() },
    };
    let student = Student { nickname, ..student.clone() };
    let words = match student.short_name() {
        Some(name) => format!("From now on, your classmates see you as {name}"),
        None => "Your name is hidden: your classmates see only that you are a student.".into(),
    };
    let change = Change::new(Proposal::default().saying(Message::words(words)));
    Change { updates: vec![update], ..change }.making(Player::Student(Arc::new(student)))
}

impl From<BadName> for Message {
    fn from(reason: BadName) -> Self {
        Self::unavailable(reason.to_string())
    }
}
