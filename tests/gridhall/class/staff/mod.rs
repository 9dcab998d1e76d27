//! The dashboard, the assistants, raised hands and races.

mod access;
mod office;
mod race;
mod room;

use super::Lab;
use crate::harness::{Dashboard, Pass, words};

const SECTIONS: &str =
    "id,name,section\n001,Ada Byron,Lab A\n002,José Núñez,Lab A\n003,Bo Secret,Lab B\n";

impl Lab {
    /// Opens the link that `gridhall dashboard` prints with these flags.
    fn pass(&self, flags: &[&str]) -> Pass {
        let link = self.folder.run(&[&["dashboard"], flags].concat());
        Pass::open(self.server.web(), &link, "").unwrap()
    }

    fn dashboard(&self) -> Dashboard {
        self.pass(&[]).connect().unwrap()
    }

    /// Adds the assistant `kim`, for `Lab A` alone, and signs her in.
    fn assistant(&self) -> Pass {
        self.folder.run(&["staff", "add", "kim", "Kim", "--section", "Lab A"]);
        self.pass(&words("--for kim"))
    }

    fn staff_log(&self) -> String {
        super::unwrapped(&self.folder.run(&words("staff log")))
    }
}
