//! The SSH door and the full screen, through real sockets.

mod door;
mod host_key;
mod plain_logins;
mod screen;
