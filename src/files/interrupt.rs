//! Holds Ctrl+C and SIGTERM back while scratch files exist, so that none is left behind.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

struct Signals {
    deferrals: Mutex<usize>,
    /// Whether a signal may end the process at once.
    is_fatal: Arc<AtomicBool>,
    /// The signal that has arrived, or 0.
    pending: Arc<AtomicUsize>,
}

static SIGNALS: LazyLock<Signals> = LazyLock::new(|| {
    let signals = Signals { deferrals: Mutex::new(0), is_fatal: Arc::new(true.into()), pending: Arc::default() };
    for signal in [SIGINT, SIGTERM] {
        // If the system refuses a handler, the signal keeps ending the process at once.
        let _ = flag::register_usize(signal, signals.pending.clone(), signal as usize)
            .and_then(|_| flag::register_conditional_default(signal, signals.is_fatal.clone()));
    }
    signals
});

/// While one exists, a signal waits. It ends the process when the last is dropped.
pub struct Deferral(());

impl Deferral {
    pub fn new() -> Self {
        let mut count = SIGNALS.deferrals.lock().unwrap_or_else(PoisonError::into_inner);
        *count += 1;
        SIGNALS.is_fatal.store(false, SeqCst);
        Self(())
    }

    pub fn is_interrupted(&self) -> bool {
        SIGNALS.pending.load(SeqCst) != 0
    }
}

impl Drop for Deferral {
    fn drop(&mut self) {
        let mut count = SIGNALS.deferrals.lock().unwrap_or_else(PoisonError::into_inner);
        *count -= 1;
        SIGNALS.is_fatal.store(*count == 0, SeqCst);
        if *count == 0 && self.is_interrupted() {
            let _ = low_level::emulate_default_handler(SIGNALS.pending.load(SeqCst) as i32);
        }
    }
}
