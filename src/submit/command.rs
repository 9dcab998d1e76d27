//! The mistakes that beginners make in the command that runs their program.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use anyhow::{Result, bail};

/// The ending of each kind of file that is run by another program, and that program.
const INTERPRETERS: [(&str, &str); 5] =
    [("py", "python3"), ("java", "java"), ("jar", "java -jar"), ("js", "node"), ("sh", "sh")];

const COMPILED: [&str; 3] = ["c", "cc", "cpp"];

/// Refuses a script that does not exist. Its interpreter would start, and only then fail.
pub(super) fn check_script(arguments: &[OsString]) -> Result<()> {
    let is_script =
        |path: &&Path| !path.to_string_lossy().contains([' ', '=']) && interpreter(path).is_some();
    match arguments.iter().map(Path::new).find(is_script) {
        Some(script) if !script.exists() => bail!("there is no file {}", script.display()),
        _ => Ok(()),
    }
}

/// What to try, after a program of this name could not be started.
pub(super) fn advice(name: &OsStr) -> Option<String> {
    let (path, text) = (Path::new(name), name.to_string_lossy());
    Some(match interpreter(path) {
        _ if !path.is_file() => {
            text.contains(' ').then_some("leave out the quotes around the command")?.into()
        }
        Some(interpreter) => format!("write {interpreter} {text}"),
        None if COMPILED.contains(&ending(path)) => "compile it, and give what that makes".into(),
        None => (!text.contains('/')).then(|| format!("write ./{text}"))?,
    })
}

fn interpreter(path: &Path) -> Option<&'static str> {
    INTERPRETERS.iter().find(|(own, _)| *own == ending(path)).map(|&(_, program)| program)
}

fn ending(path: &Path) -> &str {
    path.extension().and_then(OsStr::to_str).unwrap_or_default()
}
