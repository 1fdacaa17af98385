//! Ctrl-C, and the request to terminate. A hang-up is left alone, so that `nohup` works.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

use search_core::CancelToken;

/// The usual exit status of a program that Ctrl-C ended.
const INTERRUPTED: i32 = 130;
/// Too short for a person to notice.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// The puzzles being worked on at this moment.
static WORKING: AtomicUsize = AtomicUsize::new(0);

/// Calls `react` on a thread of its own after each signal.
pub fn on_interrupt(react: impl Fn() + Send + 'static) {
    let signaled = Arc::new(AtomicBool::new(false));
    #[cfg(not(target_family = "wasm"))]
    for signal in [signal_hook::consts::SIGINT, signal_hook::consts::SIGTERM] {
        // If this fails, the signal simply ends the program as usual.
        let _ = signal_hook::flag::register(signal, Arc::clone(&signaled));
    }
    std::thread::spawn(move || {
        loop {
            std::thread::sleep(POLL_INTERVAL);
            if signaled.swap(false, Ordering::Relaxed) {
                react();
            }
        }
    });
}

/// The first signal stops the searches, which then give their best answers. A second one, or one
/// that comes while there is no work to stop, ends the program.
pub(super) fn cancel_on_interrupt() -> CancelToken {
    let token = CancelToken::new();
    let handle = token.clone();
    on_interrupt(move || {
        if handle.is_canceled() || WORKING.load(Ordering::Relaxed) == 0 {
            std::process::exit(INTERRUPTED);
        }
        handle.cancel();
    });
    token
}

/// Marks work that a signal should stop and not kill, until it is dropped.
pub(super) struct Working(());

impl Working {
    pub(super) fn start() -> Self {
        WORKING.fetch_add(1, Ordering::Relaxed);
        Self(())
    }
}

impl Drop for Working {
    fn drop(&mut self) {
        WORKING.fetch_sub(1, Ordering::Relaxed);
    }
}
