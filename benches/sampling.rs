//! Criterion's settings, short enough that every benchmark together takes a few minutes.

use std::time::Duration;

use criterion::Criterion;

pub(crate) fn run(groups: &[fn(&mut Criterion)]) {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    for group in groups {
        group(&mut criterion);
    }
    criterion.final_summary();
}
