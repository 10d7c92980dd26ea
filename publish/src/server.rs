//! Serves the site over plain HTTP. Every answer comes from memory, so no address can lead to another file.

use std::collections::HashMap;
use std::io::Cursor;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use fast_qr::{ECL, QRBuilder};
use miniz_oxide::deflate::compress_to_vec_zlib;
use mutarium_lessons::Course;
use tiny_http::{Header, Method, Request, Response};
use xxhash_rust::xxh3::xxh3_64;

use crate::site::{ASSETS, PAGE, Site, media_type};

const USUAL_PORT: u16 = 8000;

/// A page that is marked as live asks this address for the current course's name, and reloads when it changes.
const COURSE_NAME: &str = "course-name";
const REREAD_AFTER: Duration = Duration::from_millis(500);

/// zlib's default.
const COMPRESSION_LEVEL: u8 = 6;

pub struct Server {
    listener: TcpListener,
    site: Site,
    is_private: bool,
    course: Option<WatchedCourse>,
    /// The assets that have been asked for. The content behind such a name never changes.
    compressed: HashMap<String, Arc<[u8]>>,
}

struct WatchedCourse {
    folder: PathBuf,
    read_at: Instant,
    /// The mistake that was last reported, which need not be repeated.
    mistake: Option<String>,
}

/// Every course is served at the same address, so its name has to tell it from those in other folders of the same name.
fn load_course(folder: &Path) -> Result<Course> {
    let course = mutarium_lessons::load(folder)?;
    let place = xxh3_64(folder.canonicalize()?.as_os_str().as_encoded_bytes());
    Ok(Course { name: format!("{}-{place:016x}", course.name), ..course })
}

impl Server {
    /// Without a port, it takes 8000 or the next that is free. The course in `lessons` replaces the site's own.
    pub fn bind(mut site: Site, lessons: Option<&Path>, host: IpAddr, port: Option<u16>) -> Result<Self> {
        if let Some(folder) = lessons {
            site = site.with_course(&load_course(folder)?)?;
            site.add(PAGE, site.text(PAGE)?.replacen("<html", "<html data-live", 1).into());
        }
        let ports = port.map_or(USUAL_PORT..=USUAL_PORT + 99, |port| port..=port);
        let addresses: Vec<_> = ports.map(|port| SocketAddr::new(host, port)).collect();
        let listener = TcpListener::bind(&addresses[..])
            .with_context(|| format!("cannot listen on {}", addresses[0]))?;
        let course = lessons.map(|folder| WatchedCourse {
            folder: folder.into(),
            read_at: Instant::now(),
            mistake: None,
        });
        Ok(Self { listener, site, is_private: false, course, compressed: HashMap::new() })
    }

    /// For files that the pages of other sites must not read, such as a crate's source.
    pub fn private(site: Site, port: Option<u16>) -> Result<Self> {
        Ok(Self { is_private: true, ..Self::bind(site, None, Ipv4Addr::LOCALHOST.into(), port)? })
    }

    pub fn address(&self) -> Result<SocketAddr> {
        Ok(self.listener.local_addr()?)
    }

    /// Where visitors find the site: in words, and for a room also as a QR code.
    pub fn invitation(&self) -> Result<String> {
        let own = self.address()?;
        let mut hosts = vec![own.ip()];
        if own.ip().is_unspecified() {
            hosts = if_addrs::get_if_addrs()?
                .iter()
                .map(if_addrs::Interface::ip)
                .filter(IpAddr::is_ipv4)
                .collect();
            hosts.sort_by_key(IpAddr::is_loopback);
        }
        let url = |host: &IpAddr| format!("http://{}/", SocketAddr::new(*host, own.port()));
        let mut text: String =
            hosts.iter().map(|host| format!("The playground is at {}\n", url(host))).collect();
        if let Some(host) = hosts.first().filter(|host| !host.is_loopback()) {
            text += &format!("\n{}\n", QRBuilder::new(url(host)).ecl(ECL::M).build()?.to_str());
        }
        Ok(text + "Press Ctrl-C to stop.\n")
    }

    /// Ends only if the network fails. `warn` hears of mistakes in lesson files; the last good course stays up.
    pub fn run(mut self, warn: impl Fn(&str)) -> Result<()> {
        let server = tiny_http::Server::from_listener(self.listener.try_clone()?, None)
            .map_err(|error| anyhow!(error))?;
        loop {
            let request = server.recv()?;
            if let Some(mistake) = self.reread_course() {
                warn(mistake);
            }
            let response = self.answer(&request);
            // A visitor on a slow link holds up nobody else, and one who leaves is no failure.
            _ = thread::Builder::new().spawn(move || request.respond(response));
        }
    }

    /// A course is small, so reading it again is simpler than watching its files. It gives a new mistake.
    fn reread_course(&mut self) -> Option<&str> {
        let course = self.course.as_mut().filter(|course| course.read_at.elapsed() > REREAD_AFTER)?;
        let reread = || self.site.clone().with_course(&load_course(&course.folder)?);
        let mistake = reread().map(|site| self.site = site).err().map(|error| format!("{error:#}"));
        course.read_at = Instant::now();
        let is_new = mistake != course.mistake;
        course.mistake = mistake;
        course.mistake.as_deref().filter(|_| is_new)
    }

    fn answer(&mut self, request: &Request) -> Response<Cursor<Arc<[u8]>>> {
        let asked =
            request.url().split('?').next().and_then(|path| path.strip_prefix('/')).unwrap_or_default();
        let is_folder = asked.is_empty() || asked.ends_with('/');
        let path = &*format!("{asked}{}", if is_folder { PAGE } else { "" });
        // The links in a folder's page start from that folder.
        let with_slash = format!("/{asked}/");
        let found = match path {
            COURSE_NAME => self.site.asset("course.json").ok().map(|name| name.as_bytes().into()),
            _ => self.site.files.get(path).cloned(),
        };
        let (status, path, mut body) = match found {
            _ if !matches!(request.method(), Method::Get | Method::Head) => {
                (405, "", b"Only GET is served.\n"[..].into())
            }
            None if self.site.files.contains_key(&format!("{asked}/{PAGE}")) => (308, "", [].into()),
            None => (404, "", b"Not found.\n"[..].into()),
            Some(body) => (200, path, body),
        };
        let is_asset = path.starts_with(ASSETS);
        // Cached for good, the assets let a tab that has loaded outlive the server.
        let caching = if is_asset { "max-age=31536000, immutable" } else { "no-cache" };
        let mut headers = vec![
            ("Content-Type", media_type(path)),
            ("Cache-Control", caching),
            ("Vary", "Accept-Encoding"),
            ("X-Content-Type-Options", "nosniff"),
        ];
        // For pages elsewhere that load `embed.js`, and for sandboxed frames, which have no origin.
        headers.extend((!self.is_private).then_some(("Access-Control-Allow-Origin", "*")));
        headers.extend((status == 308).then_some(("Location", &*with_slash)));
        // Over plain HTTP, browsers do not accept brotli.
        if is_asset && accepts_deflate(request) {
            let compress = || compress_to_vec_zlib(&body, COMPRESSION_LEVEL).into();
            body = self.compressed.entry(path.to_owned()).or_insert_with(compress).clone();
            headers.push(("Content-Encoding", "deflate"));
        }
        let headers =
            headers.into_iter().filter_map(|(name, value)| Header::from_bytes(name, value).ok()).collect();
        let length = body.len();
        Response::new(status.into(), headers, Cursor::new(body), Some(length), None)
            .with_chunked_threshold(usize::MAX)
    }
}

/// A coding that comes with a weight is passed over, since the weight may be a refusal.
fn accepts_deflate(request: &Request) -> bool {
    let accepted = request.headers().iter().filter(|header| header.field.equiv("Accept-Encoding"));
    accepted.flat_map(|header| header.value.as_str().split(',')).any(|coding| coding.trim() == "deflate")
}
