//! The slips that give students their codes, and tell them where to connect.

use itertools::Itertools;
use minijinja::Environment;
use minijinja::value::Serde;
use serde::{Deserialize, Serialize};
use serde_json::json;
use url::{Url, form_urlencoded};

use super::{Enrolment, LoginCode, Qr, Student};
use crate::records::journal::{Error, Reader, TableWriter};

/// The fact that holds what the slips that are out say.
const HANDED_OUT: &str = "slips";

/// With a longer id or host, a slip takes the whole width of the paper.
const LONGEST_IN_A_COLUMN: usize = 26;

/// Where slips tell students to connect.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Directions {
    pub page: Option<Url>,
    pub ssh: Option<Endpoint>,
    pub telnet: Option<Endpoint>,
}

/// A door, as a terminal's client is told it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Endpoint {
    pub host: String,
    pub port: u16,
}

impl Endpoint {
    pub(crate) fn ssh_command(&self) -> String {
        format!("ssh -p {} {}", self.port, self.host)
    }

    pub(crate) fn nc_command(&self) -> String {
        format!("nc {} {}", self.host, self.port)
    }
}

impl Directions {
    /// The name that a terminal is given for this machine.
    pub(crate) fn host(&self) -> Option<&str> {
        self.ssh.as_ref().or(self.telnet.as_ref()).map(|door| door.host.as_str())
    }

    /// The page's address, and each command that connects.
    pub(crate) fn ways(&self) -> impl Iterator<Item = String> {
        let page = self.page.as_ref().map(Url::to_string);
        [page, self.ssh_command(), self.nc_command()].into_iter().flatten()
    }

    fn ssh_command(&self) -> Option<String> {
        self.ssh.as_ref().map(Endpoint::ssh_command)
    }

    fn nc_command(&self) -> Option<String> {
        self.telnet.as_ref().map(Endpoint::nc_command)
    }

    /// What each page of slips that may be in use says.
    pub(crate) fn handed_out(reader: &Reader) -> Result<Vec<Self>, Error> {
        let fact = reader.fact(HANDED_OUT)?;
        Ok(fact.and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default())
    }

    /// Notes that slips say this. If `is_all`, earlier ones are worthless.
    pub(crate) fn store(&self, is_all: bool, tables: &mut TableWriter) -> Result<(), Error> {
        let mut all = Self::handed_out(tables.reader())?;
        all.retain(|earlier| !is_all && earlier != self);
        all.push(self.clone());
        tables.set_fact(HANDED_OUT, &json!(all).to_string())
    }

    /// A page to print and cut, with a slip for each new code, a section at a time. `fingerprint` is the host key's.
    pub(crate) fn slips(
        &self,
        enrolment: &Enrolment,
        fingerprint: Option<&str>,
    ) -> Result<String, minijinja::Error> {
        let slip = |(student, code): &(Student, LoginCode)| {
            let link = self.page.as_ref().map(|page| login_link(page, student, code));
            let qr = link.and_then(|link| Qr::of(&link));
            let Student { id, name, sections, .. } = student;
            json!({"id": id, "name": name, "sections": sections, "code": code.to_string(), "qr": qr})
        };
        let by_section = enrolment.issued.iter().sorted_by_key(|(student, _)| &student.sections);
        let slips = by_section.map(slip).collect_vec();
        let ids = enrolment.issued.iter().map(|(student, _)| student.id.as_str().len());
        let is_wide =
            ids.chain(self.host().map(str::len)).any(|length| length > LONGEST_IN_A_COLUMN);
        let context = json!({
            "page": self.page,
            "ssh": self.ssh_command(),
            "nc": self.nc_command(),
            "fingerprint": fingerprint,
            "slips": slips,
            "is_wide": is_wide,
        });
        Environment::new().render_named_str(
            "slips.html",
            include_str!("slips.html"),
            Serde(context),
        )
    }
}

/// The code is in the fragment, which a browser never sends.
fn login_link(page: &Url, student: &Student, code: &LoginCode) -> String {
    let id: String = form_urlencoded::byte_serialize(student.id.as_str().as_bytes()).collect();
    format!("{page}#id={id}&code={code}")
}
