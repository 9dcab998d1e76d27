//! Why a program gives no more answers, and what its student is told of that.

use std::process::ExitStatus;
use std::time::Duration;

use crate::dialogue::AttemptView;
use crate::text::counted;

#[derive(Clone, Copy, Debug)]
pub(super) enum Stop {
    Ended(Option<ExitStatus>),
    Flood,
    /// It has printed nothing for this long.
    Silent(Duration),
    OutOfTime,
    Interrupted,
}

impl Stop {
    pub(super) fn is_normal_end(self) -> bool {
        matches!(self, Self::Ended(Some(status)) if status.success())
    }

    /// In words that can follow "Your program".
    pub(super) fn in_words(self) -> String {
        match self {
            Self::Ended(Some(status)) if !status.success() => format!("crashed ({status})"),
            Self::Ended(_) => "ended".into(),
            Self::Flood => "printed too much, and was stopped".into(),
            Self::Silent(wait) => {
                let wait = counted(wait.as_secs() as usize, "second");
                format!("printed nothing for {wait}, and was stopped")
            }
            Self::OutOfTime => "ran out of time".into(),
            Self::Interrupted => "was interrupted".into(),
        }
    }

    /// Why an `attempt` has questions with no answer.
    pub(super) fn explain(self, AttemptView { answered, count, .. }: &AttemptView) -> String {
        let advice = match self {
            _ if self.is_normal_end() => {
                " It must print one line for each line that it reads, until its input ends."
            }
            Self::Flood => " Is it stuck in a loop? Print anything but answers to stderr.",
            Self::Silent(_) => " Is it stuck in a loop? If it is only slow, use --wait.",
            _ => "",
        };
        let may_have_buffered = !self.is_normal_end() && !matches!(self, Self::Flood);
        let flush = if may_have_buffered && *answered == 0 {
            " If it had printed answers, it must flush each one, as std::endl does."
        } else {
            ""
        };
        format!(
            "Your program {} after {answered} of {count} answers.{advice}{flush}",
            self.in_words()
        )
    }
}
