//! Decides, from events and stamps, when a file has been saved and can be read.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, UNIX_EPOCH};

use ahash::AHashMap;
use notify::event::{AccessKind, CreateKind, EventKind, ModifyKind};

use super::folders::{self, Folders};
use crate::files::{self, Seen, Stamp};
use crate::scene::Input;

/// How long a file may be missing, empty or locked, or an export may pause, in the middle of a save.
const MID_SAVE: Duration = Duration::from_millis(500);

/// How long a writer may keep a file open without writing before it is taken to be done.
const STALLED: Duration = Duration::from_secs(10);

/// On a file system that counts whole seconds, a second save within this time may leave the stamp as it was.
const COARSE_TICK: Duration = Duration::from_millis(2100);

/// An editor writes less than this in one go.
const SMALL_FILE: u64 = 256 << 10;

pub struct Saves {
    files: AHashMap<PathBuf, File>,
    folders: Folders,
    /// Whether the folders to watch may be other ones now.
    has_moved: bool,
    /// Whether the system reports that a writer has closed a file.
    sees_close: bool,
    is_locked: fn(&Path) -> bool,
}

#[derive(Default)]
struct File {
    announced: Option<Stamp>,
    /// The stamp at the last look, and since when it has been so.
    latest: Option<(Option<Stamp>, Instant)>,
    /// The paths that events use for it.
    aliases: Vec<PathBuf>,
    /// How long to wait for its writer to close it.
    busy_until: Option<Instant>,
    /// A writer has finished with it, which counts even if its stamp is the same.
    is_saved: bool,
    /// It was closed, or moved into place, after the last write.
    is_complete: bool,
    look_again: Option<Instant>,
    /// Since when it cannot be opened. The end of a lock sends no event, and leaves the stamp as it was.
    locked_since: Option<Instant>,
    /// It could be opened after it was last announced, so its reader is unlikely to have met a lock.
    was_free: bool,
}

/// Whether it is written in many pieces, as an export is.
fn is_bulky(path: &Path, stamp: Stamp) -> bool {
    stamp.length > SMALL_FILE
        || ["mtl", "bin"].contains(&files::extension(path).as_str())
        || matches!(Input::of(path), Ok(Input::Mesh | Input::Image))
}

impl File {
    fn is_named_by(&self, path: &Path) -> bool {
        // A model's missing files are sought in any letter case.
        let is_alike = |alias: &PathBuf| self.announced.is_none() && alias.as_os_str().eq_ignore_ascii_case(path);
        // Paths compare slowly, and most differ in length.
        let mut aliases = self.aliases.iter().filter(|alias| alias.as_os_str().len() == path.as_os_str().len());
        aliases.any(|alias| alias == path || is_alike(alias))
    }
}

impl Saves {
    pub fn new(folders: Folders, sees_close: bool) -> Self {
        let is_locked = |path: &Path| path.is_file() && std::fs::File::open(path).is_err();
        Self { files: AHashMap::new(), folders, has_moved: false, sees_close, is_locked }
    }

    pub fn set_files(&mut self, seen: Vec<Seen>) {
        let mut old = std::mem::take(&mut self.files);
        for Seen { path, stamp } in seen {
            let file = old.remove(&path).unwrap_or(File { announced: stamp, ..File::default() });
            self.files.entry(path).or_insert(file);
        }
        self.has_moved = true;
    }

    /// Returns whether the files are worth a look.
    pub fn note(&mut self, event: &notify::Event, now: Instant) -> bool {
        let is_filled = |path: &PathBuf| Stamp::of(path).is_some_and(|stamp| stamp.length > 0);
        let patience = match event.kind {
            _ if !self.sees_close => None,
            EventKind::Create(_) if event.paths.iter().any(|path| path.is_symlink()) => None,
            // It may be a new hard link, which nobody is going to close.
            EventKind::Create(CreateKind::File) if event.paths.iter().any(is_filled) => Some(MID_SAVE),
            EventKind::Create(CreateKind::File) | EventKind::Modify(ModifyKind::Data(_)) => Some(STALLED),
            _ => None,
        };
        let is_metadata = matches!(event.kind, EventKind::Modify(ModifyKind::Metadata(_)));
        let is_close = matches!(event.kind, EventKind::Access(AccessKind::Close(_)));
        let is_move = matches!(event.kind, EventKind::Modify(ModifyKind::Name(_)));
        for file in
            self.files.values_mut().filter(|file| !is_metadata && event.paths.iter().any(|path| file.is_named_by(path)))
        {
            file.busy_until = patience.map(|patience| now + patience);
            file.is_complete = is_close || is_move;
            file.is_saved = is_close || is_move && file.announced.is_none() || !self.sees_close;
            // Windows updates a stamp late, and a file of a set length may be filled in place: each event is a change.
            file.latest = file.latest.filter(|_| self.sees_close);
        }
        if matches!(
            event.kind,
            EventKind::Create(CreateKind::Folder) | EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_))
        ) {
            self.has_moved |= self.folders.forget(&event.paths) || event.paths.iter().any(|path| path.is_dir());
        }
        patience.is_none()
    }

    /// Without an event to prompt it, a change counts once it has stood still from one look to the next.
    pub fn changed(&mut self, is_prompted: bool, now: Instant) -> Vec<PathBuf> {
        self.changed_among(|_| true, is_prompted, now)
    }

    /// Only the files that events have named as saved, which spares a save the look at all the others.
    pub fn saved(&mut self, now: Instant) -> Vec<PathBuf> {
        self.changed_among(|file| file.is_saved || file.is_complete, true, now)
    }

    fn changed_among(&mut self, is_chosen: fn(&File) -> bool, is_prompted: bool, now: Instant) -> Vec<PathBuf> {
        let mut changed = Vec::new();
        for (path, file) in self.files.iter_mut().filter(|(_, file)| is_chosen(file)) {
            let stamp = Stamp::of(path);
            let since = file.latest.filter(|(latest, _)| *latest == stamp).map_or(now, |(_, since)| since);
            file.latest = Some((stamp, since));
            let is_overdue = file.look_again.take_if(|when| *when <= now).is_some();
            let is_ready = match stamp {
                _ if file.busy_until.is_some_and(|until| now < until) => false,
                None | Some(Stamp { length: 0, .. }) => now - since >= MID_SAVE,
                Some(stamp) if !file.is_complete && is_bulky(path, stamp) => now - since >= MID_SAVE,
                Some(_) => is_prompted || since < now,
            };
            let mut is_due = is_ready && (stamp != file.announced || file.is_saved || is_overdue);
            if is_due || is_ready && !file.was_free && stamp.is_some() {
                if (self.is_locked)(path) {
                    is_due &= now - *file.locked_since.get_or_insert(now) >= MID_SAVE;
                    file.was_free = false;
                } else {
                    is_due |= file.locked_since.take().is_some();
                    file.was_free = !is_due && !is_prompted;
                }
            }
            if is_due {
                let modified = stamp.and_then(|stamp| stamp.modified?.duration_since(UNIX_EPOCH).ok());
                let is_coarse = modified.is_some_and(|time| time.subsec_nanos() == 0) && stamp != file.announced;
                file.look_again = is_coarse.then_some(now + COARSE_TICK);
                // A file that is new, or another one, may lie behind a new link.
                self.has_moved |= !stamp.zip(file.announced).is_some_and(|(new, old)| new.is_same_file(&old));
                (file.announced, file.is_saved, file.is_complete) = (stamp, false, false);
                changed.push(path.clone());
            }
        }
        changed
    }

    /// Returns whether there was anything to do.
    pub fn follow_folders(&mut self) -> bool {
        let has_moved = std::mem::take(&mut self.has_moved);
        if has_moved {
            self.files.iter_mut().for_each(|(path, file)| file.aliases = folders::aliases(path));
            self.folders.follow(self.files.values().flat_map(|file| &file.aliases));
        }
        has_moved
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use notify::event::{DataChange, RenameMode};

    use super::*;

    const WRITE: EventKind = EventKind::Modify(ModifyKind::Data(DataChange::Any));

    /// One file on a system that reports no close, with a clock in milliseconds. A file `lock` beside it locks it.
    struct Watched {
        saves: Saves,
        path: PathBuf,
        start: Instant,
        _folder: tempfile::TempDir,
    }

    impl Watched {
        fn new(name: &str) -> Self {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().canonicalize().unwrap().join(name);
            fs::write(&path, "old").unwrap();
            let is_locked = |path: &Path| path.with_file_name("lock").exists();
            let mut saves = Saves { is_locked, ..Saves::new(Folders::new(false, drop), false) };
            saves.set_files(vec![Seen::now(&path)]);
            saves.follow_folders();
            Self { saves, path, start: Instant::now(), _folder: folder }
        }

        fn is_announced_after(&mut self, kind: EventKind, time: u64) -> bool {
            fs::write(&self.path, format!("saved at {time}")).unwrap();
            let now = self.start + Duration::from_millis(time);
            self.saves.note(&notify::Event::new(kind).add_path(self.path.clone()), now)
                && !self.saves.changed(true, now).is_empty()
        }

        fn is_announced_at(&mut self, time: u64) -> bool {
            !self.saves.changed(false, self.start + Duration::from_millis(time)).is_empty()
        }

        fn lock(&self, is_locked: bool) {
            let lock = self.path.with_file_name("lock");
            if is_locked { fs::write(lock, "") } else { fs::remove_file(lock) }.unwrap();
        }
    }

    #[test]
    fn an_export_is_announced_once_when_it_has_stopped() {
        for name in ["a.obj", "a.mtl", "a.jpg"] {
            let mut file = Watched::new(name);
            for time in (0..=2000).step_by(400) {
                assert!(!file.is_announced_after(WRITE, time) && !file.is_announced_at(time + 300));
            }
            assert_eq!([2500, 2750].map(|time| file.is_announced_at(time)), [true, false]);
            assert!(file.is_announced_after(EventKind::Modify(ModifyKind::Name(RenameMode::To)), 3000));
        }
        assert!(Watched::new("a.glsl").is_announced_after(WRITE, 0));
    }

    #[test]
    fn a_file_that_is_locked_at_its_event_is_announced_when_it_is_free() {
        let mut file = Watched::new("a.glsl");
        file.lock(true);
        assert!(!file.is_announced_after(WRITE, 0) && !file.is_announced_at(250));
        file.lock(false);
        assert_eq!([400, 650].map(|time| file.is_announced_at(time)), [true, false]);

        // A lock that lasts is announced, so that the reader reports it, and so is its end.
        file.lock(true);
        assert!(!file.is_announced_after(WRITE, 1000));
        assert_eq!([1250, 1500, 1750].map(|time| file.is_announced_at(time)), [false, true, false]);
        file.lock(false);
        assert_eq!([2000, 2250].map(|time| file.is_announced_at(time)), [true, false]);
    }

    #[test]
    fn a_lock_that_comes_between_the_announcement_and_the_read_is_seen() {
        let mut file = Watched::new("a.glsl");
        assert!(file.is_announced_after(WRITE, 0));
        file.lock(true);
        assert!(!file.is_announced_at(250));
        file.lock(false);
        assert!(file.is_announced_at(500));
    }
}
