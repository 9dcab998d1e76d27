//! Puts new settings or a new roster in force while the server runs.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{bail, ensure};
use parking_lot::RwLock;
use tokio::sync::Mutex;
use tokio::task::spawn_blocking;
use tracing::warn;

use crate::config::{Config, Proxy, WebUrl};
use crate::course::{Course, CourseSettings, OpenMode, Roster};
use crate::doors::web::{Certificate, Site};
use crate::session::Services;
use crate::session::budget::Limits;

/// Reads the settings again, and the files that they name.
type Reread = Arc<dyn Fn() -> anyhow::Result<(Config, CourseSettings)> + Send + Sync>;

/// The settings that are in force, and the way to change them.
pub(crate) struct LiveSettings {
    config: RwLock<Arc<Config>>,
    site: RwLock<Arc<Site>>,
    reread: Reread,
    /// Held while the course is being replaced, so that an older reading never overwrites a newer.
    changing_course: Mutex<()>,
    /// The same for the roster, which is quick to read.
    changing_roster: Mutex<()>,
    /// The roster has changed in a way that the course in force does not know of.
    is_course_stale: AtomicBool,
}

impl LiveSettings {
    /// Puts the first settings in force, and reads the certificate that they name.
    pub(crate) fn new(config: Config, reread: Reread) -> anyhow::Result<Self> {
        Ok(Self {
            site: RwLock::new(Arc::new(read_site(&config)?)),
            config: RwLock::new(Arc::new(config)),
            reread,
            changing_course: Mutex::default(),
            changing_roster: Mutex::default(),
            is_course_stale: AtomicBool::new(false),
        })
    }

    pub(crate) fn site(&self) -> Arc<Site> {
        Arc::clone(&self.site.read())
    }

    pub(crate) fn config(&self) -> Arc<Config> {
        Arc::clone(&self.config.read())
    }

    /// Puts the settings file and the journal's roster in force, and gives any warnings.
    pub(super) async fn reload(&self, services: &Services) -> anyhow::Result<Vec<String>> {
        self.replace_roster(services).await?;
        let _one_at_a_time = self.changing_course.lock().await;
        let reread = Arc::clone(&self.reread);
        let read = move || {
            let (config, settings) = reread()?;
            anyhow::Ok((read_site(&config)?, config, settings))
        };
        let (site, config, settings) = spawn_blocking(read).await??;
        ensure!(
            site.tls.is_some() == self.site().tls.is_some(),
            "turning HTTPS on or off needs a restart"
        );
        let mut warnings = self.replace_course(settings, OpenMode::NewSettings, services).await?;

        let fixed = |config: &Config| {
            (config.listen, config.ssh, config.web, config.data.clone(), config.log_format)
        };
        if fixed(&config) != fixed(&self.config()) {
            warnings.push("listen, ssh, web, data and log_format change only at a restart".into());
        }
        warnings.extend(site.warning().inspect(|warning| warn!(warning)));
        services.set_limits(Limits::of(&config));
        *self.site.write() = Arc::new(site);
        *self.config.write() = Arc::new(config);
        Ok(warnings)
    }

    /// Puts the journal's roster in force with the same settings, and gives any warnings.
    pub(super) async fn refresh_roster(&self, services: &Services) -> anyhow::Result<Vec<String>> {
        self.replace_roster(services).await?;
        if !self.is_course_stale.load(Ordering::Relaxed) {
            return Ok(Vec::new());
        }
        let _one_at_a_time = self.changing_course.lock().await;
        let settings = services.course().settings.clone();
        self.replace_course(settings, OpenMode::SameSettings, services).await
    }

    async fn replace_roster(&self, services: &Services) -> anyhow::Result<()> {
        let _one_at_a_time = self.changing_roster.lock().await;
        let journal = services.journal.clone();
        let old = services.roster();
        let read = move || {
            let roster = Roster::read(&journal.reader()?)?;
            anyhow::Ok((roster.suits_course_of(&old), roster))
        };
        let (suits_course, roster) = spawn_blocking(read).await??;
        services.set_roster(roster);
        self.is_course_stale.fetch_or(!suits_course, Ordering::Relaxed);
        Ok(())
    }

    async fn replace_course(
        &self,
        settings: CourseSettings,
        mode: OpenMode,
        services: &Services,
    ) -> anyhow::Result<Vec<String>> {
        let was_stale = self.is_course_stale.swap(false, Ordering::Relaxed);
        let roster = services.roster();
        let folder = services.journal.folder().clone();
        let course = spawn_blocking(move || Course::open(settings, &roster, &folder, mode)).await?;
        if course.is_err() {
            self.is_course_stale.fetch_or(was_stale, Ordering::Relaxed);
        }
        let course = course?;
        let warnings = course.warnings.clone();
        for warning in &warnings {
            warn!(warning);
        }
        services.set_course(course);
        Ok(warnings)
    }
}

fn read_site(config: &Config) -> anyhow::Result<Site> {
    let tls = match (&config.tls_certificate, &config.tls_key) {
        (Some(chain), key) => Some(Certificate::read(chain, key.as_ref().unwrap_or(chain))?),
        (None, Some(_)) => bail!("tls_key is set, and tls_certificate is not"),
        (None, None) => None,
    };
    let url = config.web_url.clone().map(|WebUrl(url)| url);
    Ok(Site { tls, url, proxies: config.web_proxies.iter().map(|&Proxy(it)| it).collect() })
}
