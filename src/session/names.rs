//! `name`: what other players see.

use std::sync::Arc;

use jiff::Timestamp;

use super::{Cut, Session, Stream};
use crate::class::BadName;
use crate::dialogue::{Reply, Trouble};
use crate::hall::{Card, Player};
use crate::journal::{CommitError, Nickname, Note, Student};

impl<T: Stream> Session<'_, T> {
    pub(super) async fn take_name(&mut self, name: &str) -> Result<Reply, Cut> {
        let (own, student) = (self.seat.read(Card::name), self.student());
        let nickname = match &*name.to_ascii_lowercase() {
            "" if student.is_some() => {
                return Ok(self.dialogue.tell(format!(
                    "Your classmates see you as {own}\n\
                     Type name and a new one to change that, name hide to show none, or name reset."
                )));
            }
            "" => {
                let words = format!("You are {own}. To change that, type name and a new one.");
                return Ok(self.dialogue.tell(words));
            }
            _ if student.is_some() && name.eq_ignore_ascii_case(&own) => {
                return Ok(self.dialogue.tell("That is the name that your classmates see."));
            }
            "hide" | "hidden" | "off" | "none" => Nickname::Hidden,
            "reset" | "show" | "on" => Nickname::FromRoster,
            _ => match self.host.roster().check_name(name, student.as_deref()) {
                Ok(()) => Nickname::Chosen(name.into()),
                Err(reason) => return Ok(self.refuse_name(reason)),
            },
        };
        match student {
            Some(student) => self.rename_student(&student, nickname).await,
            None => Ok(self.rename_guest(nickname)),
        }
    }

    fn rename_guest(&self, nickname: Nickname) -> Reply {
        let name = match nickname {
            Nickname::Chosen(name) if self.seat.is_another_guests(&name) => {
                return self.refuse_name(BadName::Taken);
            }
            Nickname::Chosen(name) => Some(name.into()),
            Nickname::Hidden | Nickname::FromRoster => None,
        };
        self.seat.introduce(Player::Guest(name));
        self.dialogue.tell(format!("You are now {}.", self.seat.read(Card::name)))
    }

    async fn rename_student(
        &mut self,
        student: &Student,
        nickname: Nickname,
    ) -> Result<Reply, Cut> {
        let note = Note::Nickname { student: student.id.clone(), nickname: nickname.clone() };
        self.spend(0);
        match self.recording.append(Timestamp::now(), &[], vec![note]).await {
            Ok(()) => {}
            Err(CommitError::Overtaken) => return Ok(self.refuse_name(BadName::Taken)),
            Err(failure) => return self.not_stored(&failure),
        }
        let student = Student { nickname, ..student.clone() };
        let words = match student.short_name() {
            Some(name) => format!("From now on, your classmates see you as {name}"),
            None => "Your name is hidden: your classmates see only that you are a student.".into(),
        };
        self.seat.introduce(Player::Student(Arc::new(student)));
        Ok(self.dialogue.tell(words))
    }

    fn refuse_name(&self, reason: BadName) -> Reply {
        self.dialogue.decline(Trouble::Unavailable, reason.to_string())
    }
}
